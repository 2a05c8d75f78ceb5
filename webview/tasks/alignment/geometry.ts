import type { Bundle, LinkEndpoints } from "./bundles.ts";

/** The width of the SVG view box, which is scaled to the gap between the two sentences. */
export const WIDTH = 100;
const LINE_HEIGHT = 20;
/** The fraction of the distance to its bundle's centre by which a link bends, up to `MAX_BUNDLING_OFFSET` pixels. */
const BUNDLING_STRENGTH = 0.7;
const MAX_BUNDLING_OFFSET = 36;
/** How far a band extends past the centres of its first and last words, in pixels. */
const BAND_PADDING = 7;

export interface Geometry {
  height: number;
  /** The SVG path of an unbundled link. */
  getLinkPath(link: LinkEndpoints): string;
  /** The SVG path of a link that bends toward the centre of `bundle`. */
  getBundledLinkPath(link: LinkEndpoints, bundle: Bundle<LinkEndpoints>): string;
  getBandPath(bundle: Bundle<LinkEndpoints>): string;
}

/** The y coordinates at the source, at the midpoint and at the target. */
type CurveHeights = [number, number, number];

/** Returns the SVG commands that continue a path from its first point, smooth at the midpoint. */
function getCurveCommands([start, middle, end]: CurveHeights, fromX: number, toX: number): string {
  const getX = (fraction: number): number => fromX + fraction * (toX - fromX);
  const tangentOffset = (end - start) / 4;
  return `C${getX(0.25)} ${start} ${getX(0.375)} ${middle - tangentOffset} ${getX(0.5)} ${middle}S${getX(0.75)} ${end} ${toX} ${end}`;
}

/** The sentences are vertical, and the shorter is spaced to the height of the longer, so that links stay short. */
export function createGeometry(lengths: LinkEndpoints): Geometry {
  const height = LINE_HEIGHT * Math.max(lengths.source, lengths.target);
  const getY = (side: keyof LinkEndpoints, word: number): number => Math.round(((word + 0.5) * height) / lengths[side]);
  const toPath = (heights: CurveHeights): string => `M0 ${heights[0]}${getCurveCommands(heights, 0, WIDTH)}`;

  function getCurveHeights({ source, target }: LinkEndpoints, bundle?: Bundle<LinkEndpoints>, shift = 0): CurveHeights {
    const [start, end] = [getY("source", source), getY("target", target)];
    const midpoint = (start + end) / 2;
    const corners =
      bundle && (["source", "target"] as const).flatMap((side) => bundle[side].map((word) => getY(side, word)));
    const centre = corners ? corners.reduce((sum, corner) => sum + corner) / 4 : midpoint;
    const bundlingOffset =
      MAX_BUNDLING_OFFSET * Math.tanh((BUNDLING_STRENGTH * (centre - midpoint)) / MAX_BUNDLING_OFFSET);
    return [start + shift, midpoint + bundlingOffset + 0.6 * shift, end + shift];
  }

  return {
    height,
    getLinkPath: (link) => toPath(getCurveHeights(link)),
    getBundledLinkPath: (link, bundle) => toPath(getCurveHeights(link, bundle)),
    getBandPath(bundle) {
      const [top, bottom] = [0, 1].map((edge) =>
        getCurveHeights(
          { source: bundle.source[edge], target: bundle.target[edge] },
          bundle,
          edge ? BAND_PADDING : -BAND_PADDING,
        ),
      );
      return `${toPath(top)}V${bottom[2]}${getCurveCommands([bottom[2], bottom[1], bottom[0]], WIDTH, 0)}Z`;
    },
  };
}
