import { signal } from "@preact/signals";

/** The theme's colours as a canvas needs them: it cannot resolve `var(--…)`. */
export interface Palette {
  mutedText: string;
  line: string;
  background: string;
  right: string;
  wrong: string;
  /** Ten hues for labels and models, readable as text too. In CSS they are `--series-0` to `--series-9`. */
  series: string[];
  font: string;
}

function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement("span"));
  const resolveColour = (name: string): string => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const colours = {
    mutedText: resolveColour("quiet"),
    line: resolveColour("raised"),
    background: resolveColour("ground"),
    right: resolveColour("right"),
    wrong: resolveColour("wrong"),
    series: Array.from({ length: 10 }, (_, index) => resolveColour(`series-${index}`)),
    font: getComputedStyle(probe).fontFamily,
  };
  probe.remove();
  return colours;
}

export const palette = signal(readPalette());

// A change of theme rewrites the root's style and the body's class, with no reload.
const observer = new MutationObserver(() => {
  const next = readPalette();
  if (JSON.stringify(next) !== JSON.stringify(palette.value)) palette.value = next;
});
observer.observe(document.documentElement, { attributeFilter: ["style"] });
observer.observe(document.body, { attributeFilter: ["class"] });

export function applyOpacity(resolveColour: string, opacity: number): string {
  return `color-mix(in srgb, ${resolveColour} ${Math.round(100 * opacity)}%, transparent)`;
}
