import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Browsers limit an element to about 33 million pixels, which a million rows exceed. */
const MAX_ELEMENT_LENGTH = 15_000_000;

export interface Viewport {
  width: number;
  height: number;
  left: number;
  top: number;
}

/** An element's inner size and scroll position. The element must be mounted from the first render. */
export function useViewport(element: RefObject<HTMLElement | null>): Viewport {
  const [viewport, setViewport] = useState<Viewport>({ width: 0, height: 0, left: 0, top: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measureViewport = (): void => {
      const next = {
        width: target.clientWidth,
        height: target.clientHeight,
        left: target.scrollLeft,
        top: target.scrollTop,
      };
      setViewport((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
    };
    const observer = new ResizeObserver(measureViewport);
    observer.observe(target);
    target.addEventListener("scroll", measureViewport, { passive: true });
    measureViewport();
    return () => {
      observer.disconnect();
      target.removeEventListener("scroll", measureViewport);
    };
  }, []);
  return viewport;
}

export interface VirtualWindow {
  /** The items to render: the visible ones, and `overscan` more on each side. */
  indexes: number[];
  /** The length to give the scrolled content. */
  length: number;
  /** Returns an item's offset within that content. */
  getPosition(index: number): number;
  /** Returns the nearest scroll offset at which an item is visible. */
  getScrollOffset(index: number): number;
}

/** Finds the visible items of a virtual list. If `count * size` exceeds `MAX_ELEMENT_LENGTH`, scroll offsets are scaled. */
export function computeVirtualWindow(
  count: number,
  size: number,
  scroll: number,
  viewportLength: number,
  overscan = 4,
): VirtualWindow {
  const length = Math.min(count * size, MAX_ELEMENT_LENGTH);
  const scrollScale = length < count * size ? (count * size - viewportLength) / (length - viewportLength) : 1;
  const offset = scroll * scrollScale;
  const first = Math.max(0, Math.floor(offset / size) - overscan);
  const end = Math.min(count, Math.ceil((offset + viewportLength) / size) + overscan);
  return {
    indexes: Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index),
    length,
    getPosition: (index) => index * size - offset + scroll,
    getScrollOffset: (index) =>
      Math.min(index * size, Math.max(offset, (index + 1) * size - viewportLength)) / scrollScale,
  };
}

/** Returns the index that a navigation key moves to in a list of `count` items, or undefined for other keys. */
export function getNextListIndex(key: string, index: number, count: number, pageSize: number): number | undefined {
  const target = {
    ArrowUp: index - 1,
    ArrowDown: index + 1,
    PageUp: index - pageSize,
    PageDown: index + pageSize,
    Home: 0,
    End: count - 1,
  }[key];
  return target === undefined ? undefined : Math.max(0, Math.min(count - 1, target));
}

/** Preact adds no unit to a number in a style. */
export function formatPixels(length: number): string {
  return `${length}px`;
}
