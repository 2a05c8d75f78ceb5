import type { Pair, Sentence, Span } from "./error-kinds.ts";

export type Side = "gold" | "predicted";

export interface Mark {
  pair: Pair;
  span: Span;
}

/** A text range with no span or token boundary inside. Each lane has at most one span; lane 0 is nearest the text. */
export interface Segment extends Record<Side, (Mark | undefined)[]> {
  start: number;
  end: number;
  token?: number;
}

/** Spans nested deeper than this are listed, but not drawn. */
const MAX_LANE_COUNT = 6;

/** Shorter spans lie nearer the text. Each lane is in the order of the text. */
function assignLanes(pairs: readonly Pair[], side: Side): Mark[][] {
  const marks = pairs.flatMap((pair) => (pair[side] ? { pair, span: pair[side] } : []));
  const lanes: Mark[][] = [];
  for (const mark of marks.sort(
    (first, second) => first.span.end - second.span.end || second.span.start - first.span.start,
  )) {
    const freeLane = lanes.find((lane) => lane[lane.length - 1].span.end <= mark.span.start);
    if (freeLane) freeLane.push(mark);
    else if (lanes.length < MAX_LANE_COUNT) lanes.push([mark]);
  }
  return lanes;
}

/** Returns a function that finds the index of the range containing a position. Positions must not decrease. */
function createRangeCursor(
  ranges: readonly { start: number; end: number }[],
): (position: number) => number | undefined {
  let next = 0;
  return (position) => {
    while (ranges[next]?.end <= position) next++;
    return ranges[next]?.start <= position ? next : undefined;
  };
}

/** Text within a span is also split at whitespace, so that a long span can wrap. */
export function segmentSentence({ text, pairs, tokens = [] }: Sentence): Segment[] {
  const lanes = [assignLanes(pairs, "gold"), assignLanes(pairs, "predicted")];
  const breakpoints = new Set([0, text.length, ...tokens.flatMap(({ start, end }) => [start, end])]);
  for (const { span } of lanes.flat(2)) {
    breakpoints.add(span.start).add(span.end);
    for (const { index, 0: spaces } of text.slice(span.start, span.end).matchAll(/\s+/g))
      breakpoints.add(span.start + index).add(span.start + index + spaces.length);
  }
  const findToken = createRangeCursor(tokens);
  const [findGoldMarks, findPredictedMarks] = lanes.map((side) => {
    const cursors = side.map((lane) => createRangeCursor(lane.map(({ span }) => span)));
    return (position: number): (Mark | undefined)[] => {
      const marks = cursors.map((findRangeIndex, lane): Mark | undefined => side[lane][findRangeIndex(position) ?? -1]);
      return marks.slice(0, marks.findLastIndex(Boolean) + 1);
    };
  });
  const edges = [...breakpoints].sort((first, second) => first - second);
  return edges.slice(0, -1).map((start, index) => ({
    start,
    end: edges[index + 1],
    token: findToken(start),
    gold: findGoldMarks(start),
    predicted: findPredictedMarks(start),
  }));
}
