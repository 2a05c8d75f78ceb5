import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const IDLE_DELAY_MS = 200;

/** Puts `drawing` on a compositor layer while its transform changes. When idle it is rasterized again, to be sharp. */
export function useCompositorLayer(drawing: RefObject<SVGElement | null>): void {
  useEffect(() => {
    const element = drawing.current as SVGElement;
    let timer: ReturnType<typeof setTimeout>;
    const observer = new MutationObserver(() => {
      element.style.willChange = "transform";
      clearTimeout(timer);
      timer = setTimeout(() => element.style.removeProperty("will-change"), IDLE_DELAY_MS);
    });
    observer.observe(element, { attributeFilter: ["transform"] });
    return () => observer.disconnect();
  }, []);
}
