import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** A component whose code, with the libraries that it needs, is loaded when it is first shown. */
export function createLazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props): JSX.Element | null => {
    const [, setReady] = useState(false);
    useLayoutEffect(() => {
      if (Loaded) return;
      void load().then((component) => {
        Loaded = component;
        setReady(true);
      });
    }, []);
    return Loaded ? <Loaded {...props} /> : null;
  };
}
