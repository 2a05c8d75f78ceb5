import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Bundle, bundleLinks } from "./bundles.ts";
import { type Geometry, WIDTH } from "./geometry.ts";
import { type Link, outcomeProperties } from "./sentence.ts";

export type Layer = "both" | "gold" | "predicted";

interface Props {
  links: readonly Link[];
  /** The selected word's links; undefined if no word is selected. */
  highlightedLinks?: readonly Link[];
  layer: Layer;
  geometry: Geometry;
}

interface Band {
  kind: "possible" | "sure" | "given" | "extra";
  members: Bundle<Link>;
}

/** Returns the bands in painting order, back to front. */
function createBands(links: readonly Link[], layer: Layer): Band[] {
  const createBandsOfKind = (kind: Band["kind"], predicate: (link: Link) => unknown): Band[] =>
    bundleLinks(links.filter(predicate)).map((members) => ({ kind, members }));
  const extra = createBandsOfKind("extra", ({ outcome }) => outcome === "extra");
  const unscored = createBandsOfKind("given", ({ outcome }) => outcome === "given");
  if (layer === "predicted")
    return [
      ...createBandsOfKind("sure", ({ outcome }) => outcome === "found" || outcome === "allowed"),
      ...unscored,
      ...extra,
    ];
  // Sure links are possible too, and leaving them out would cut holes in a block of possible ones.
  const possible = createBandsOfKind("possible", ({ outcome }) => outcomeProperties[outcome].gold).filter(
    ({ members }) => members.links.some(({ outcome }) => outcomeProperties[outcome].gold === "possible"),
  );
  const gold = [...possible, ...createBandsOfKind("sure", ({ outcome }) => outcomeProperties[outcome].gold === "sure")];
  return layer === "gold" ? gold : [...gold, ...unscored, ...extra];
}

/** The link bands between two sentences. Hidden from screen readers, since `Readout` gives the same links as text. */
export function Edges({ links, highlightedLinks, layer, geometry }: Props): JSX.Element {
  const bands = useMemo(
    () =>
      createBands(links, layer).map(({ kind, members }, index) => {
        // A block of possible links may have hundreds, so only those that were predicted are drawn.
        const drawnLinks = members.links.filter(
          ({ outcome }) => kind !== "possible" || (outcome === "allowed" && layer === "both"),
        );
        const hasBand = kind === "possible" || members.links.length > 1;
        return (
          <g key={index}>
            {hasBand && <path class={`alignment-band ${kind}`} d={geometry.getBandPath(members)} />}
            {drawnLinks.map((link, linkIndex) => (
              <path
                key={linkIndex}
                class={`alignment-link ${layer === "gold" ? "sure" : link.outcome}`}
                d={geometry.getBundledLinkPath(link, members)}
              />
            ))}
          </g>
        );
      }),
    [links, layer, geometry],
  );
  return (
    <svg
      class="alignment-edges"
      viewBox={`0 0 ${WIDTH} ${geometry.height}`}
      height={geometry.height}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <g class={highlightedLinks && "alignment-behind"}>{bands}</g>
      <g class="alignment-forward">
        {highlightedLinks?.map((link, index) => (
          <path key={index} class={`alignment-link ${link.outcome}`} d={geometry.getLinkPath(link)} />
        ))}
      </g>
    </svg>
  );
}

const goldLegendItems = [
  { name: "sure", kind: "sure" },
  { name: "possible", kind: "unused" },
];
const errorLegendItems = [
  { name: "missed", kind: "missed" },
  { name: "extra", kind: "extra" },
];

export function Legend({ layer }: { layer: Layer }): JSX.Element {
  const items = layer === "gold" ? goldLegendItems : [...goldLegendItems, ...errorLegendItems];
  return (
    <ul class="alignment-legend" aria-label="Kinds of link">
      {items.map(({ name, kind }) => (
        <li key={name}>
          <svg width="20" height="10" aria-hidden="true">
            <path class={`alignment-link ${kind}`} d="M0 5H20" />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
