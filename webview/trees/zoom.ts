import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import "./zoom.css";

export const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
/** A point within this many pixels of a side does not count as visible. */
const REVEAL_MARGIN = 40;

interface ZoomTransform {
  scale: number;
  left: number;
}

export interface Zoom {
  scaleBy(factor: number): void;
  fit(): void;
  /** Pans horizontally to `x` if it is not visible, leaving as little blank space as possible. */
  reveal(x: number, drawingWidth: number): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Pans and zooms the first child of `svg`. It resets to `initialTransform` whenever `drawing` changes. */
export function useZoom(
  svg: RefObject<SVGSVGElement | null>,
  drawing: object,
  fitTransform: ZoomTransform,
  capturesWheel = false,
  initialTransform = fitTransform,
): Zoom {
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([0.01, 8])
        // Unless `capturesWheel`, an unmodified wheel event scrolls the page. A pinch is a wheel event with `ctrlKey`.
        .filter((event: MouseEvent) =>
          event.type === "wheel" ? capturesWheel || event.ctrlKey || event.metaKey : !event.button,
        )
        .wheelDelta(({ deltaY }: WheelEvent) => Math.max(-0.3, Math.min(0.3, -deltaY / 50)))
        .on("zoom", ({ transform }) => svg.current?.firstElementChild?.setAttribute("transform", String(transform))),
    [],
  );
  const selectSvg = (): Parameters<typeof behaviour>[0] => select(svg.current as SVGSVGElement);
  const applyTransform = ({ left, scale }: ZoomTransform): void =>
    behaviour.transform(selectSvg(), zoomIdentity.translate(left, 0).scale(scale));
  const fit = (): void => applyTransform(fitTransform);
  const scaleBy = (factor: number): void => behaviour.scaleBy(selectSvg(), factor);
  const panBy = (x: number, y: number): void => behaviour.translateBy(selectSvg(), x * PAN_STEP, y * PAN_STEP);

  const panHorizontally = (pixels: number): void =>
    behaviour.translateBy(selectSvg(), pixels / zoomTransform(svg.current as Element).k, 0);
  const reveal = (x: number, drawingWidth: number): void => {
    const { clientWidth } = svg.current as Element;
    const { k: scale, x: left } = zoomTransform(svg.current as Element);
    if (left + scale * x >= REVEAL_MARGIN && left + scale * x <= clientWidth - REVEAL_MARGIN) return;
    const unusedWidth = clientWidth - scale * drawingWidth;
    panHorizontally(
      (unusedWidth > 0 ? unusedWidth / 2 : Math.min(0, Math.max(unusedWidth, clientWidth / 2 - scale * x))) - left,
    );
  };
  const onWheel = (event: WheelEvent): void => {
    const horizontalDelta = event.shiftKey
      ? event.deltaX || event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
    if (capturesWheel || !horizontalDelta) return;
    event.preventDefault();
    panHorizontally(-horizontalDelta);
  };

  useLayoutEffect(() => {
    behaviour(selectSvg());
    selectSvg().on("wheel.slide", onWheel, { passive: false });
  }, []);
  useLayoutEffect(() => applyTransform(initialTransform), [drawing, initialTransform.scale, initialTransform.left]);

  const actions: Record<string, () => void> = {
    "+": () => scaleBy(ZOOM_STEP),
    "=": () => scaleBy(ZOOM_STEP),
    "-": () => scaleBy(1 / ZOOM_STEP),
    0: fit,
    ArrowLeft: () => panBy(1, 0),
    ArrowRight: () => panBy(-1, 0),
    ArrowUp: () => panBy(0, 1),
    ArrowDown: () => panBy(0, -1),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  };
  return { scaleBy, fit, reveal, onKeyDown };
}
