import { computed, signal } from "@preact/signals";

const MAX_NARROW_WIDTH = 860;

const width = signal(innerWidth);
addEventListener("resize", () => {
  width.value = innerWidth;
});

/** Whether the panes are stacked, as they are beside the code. */
export const isNarrow = computed(() => width.value <= MAX_NARROW_WIDTH);

/** The width in pixels that the first tab needs for its full matrix; 0 until its data has loaded. */
export const requiredWidth = signal(0);

export const requiresOverHalfWidth = computed(() => requiredWidth.value > width.value / 2);
