// The four plots of one label's threshold: their lines, and the mapping between a threshold and the handle's position.
import { scaleLinear } from "d3-scale";
import { divideOrZero } from "../../../../src/core/metrics/metric.ts";
import {
  type AcceptedCounts,
  type Bin,
  type CandidateScores,
  type Curve,
  computeScoreBins,
  countAccepted,
  type ThresholdPoint,
} from "../../../../src/core/metrics/threshold-curves.ts";
import { findRoundThreshold } from "../../../../src/core/metrics/thresholds.ts";
import type { CallResponse } from "../../../../src/engine/protocol.ts";
import { type Axis, createLinearAxis, createLogAxis, createMirroredAxis } from "./axes.ts";

export type PlotKind = "roc" | "precision" | "scores" | "reliability";

const SCORE_BINS = 25;
export const RELIABILITY_BINS = 10;

/** From 0 to 1, rightwards and upwards. */
interface Point {
  x: number;
  y: number;
}

export type Line = { points: Point[] } & (
  | { kind: "rule" | "rest"; model: string }
  | { kind: "right" | "wrong" | "ideal" }
  /** `fractions` has each point's fraction of the examples. */
  | { kind: "observed"; fractions: number[] }
);

export interface Drawing {
  x: Axis;
  y: Axis;
  lines: Line[];
}

export interface Plot extends Drawing {
  /** If `y` is undefined, the handle is a vertical line. */
  getHandlePosition(threshold: number): { x: number; y?: number };
  getThresholdAtPoint(point: Point): number;
}

export interface PlotTarget {
  model: string;
  candidateScores: CandidateScores;
  curve: Curve<ThresholdPoint>;
  probabilities: boolean;
  /** The curves that come from the engine. */
  overlays: CallResponse<"labelCurves">;
}

export function createPlot(kind: PlotKind, isLog: boolean, target: PlotTarget): Plot {
  const { candidateScores, curve, probabilities } = target;
  if (kind === "reliability")
    return createScorePlot(createReliabilityDrawing(computeScoreBins(candidateScores, 0, 1, RELIABILITY_BINS)), 0, 1);
  if (kind === "scores") {
    const [min, max] = probabilities ? [0, 1] : getScoreRange(candidateScores);
    return createScorePlot(
      createHistogram(computeScoreBins(candidateScores, min, max, SCORE_BINS), createLinearAxis(min, max)),
      min,
      max,
    );
  }
  const y = createLinearAxis();
  if (kind === "precision") {
    return createCurvePlot(target, createLinearAxis(), y, ({ right, wrong }, { positives }) => ({
      x: divideOrZero(right, positives),
      y: right + wrong > 0 ? right / (right + wrong) : 1,
    }));
  }
  return createCurvePlot(
    target,
    isLog ? createLogAxis(curve.negatives) : createLinearAxis(),
    y,
    ({ right, wrong }, totals) => ({
      x: divideOrZero(wrong, totals.negatives),
      y: divideOrZero(right, totals.positives),
    }),
  );
}

function createCurvePlot(
  target: PlotTarget,
  x: Axis,
  y: Axis,
  getRates: (accepted: AcceptedCounts, curve: Curve) => Point,
): Plot {
  const { model, candidateScores, curve, overlays } = target;
  const toPoint = (accepted: AcceptedCounts, sourceCurve: Curve): Point => {
    const point = getRates(accepted, sourceCurve);
    return { x: x.normalize(point.x), y: y.normalize(point.y) };
  };
  const toPoints = (sourceCurve: Curve): Point[] => sourceCurve.points.map((point) => toPoint(point, sourceCurve));
  const rulePoints = toPoints(curve);
  const overlayLines = overlays.flatMap((overlay) =>
    (["rule", "rest"] as const).flatMap((kind) => {
      const sourceCurve = overlay[kind];
      return sourceCurve ? [{ kind, model: overlay.model, points: toPoints(sourceCurve) }] : [];
    }),
  );
  return {
    x,
    y,
    lines: [{ kind: "rule", model, points: rulePoints }, ...overlayLines],
    getHandlePosition: (threshold) => toPoint(countAccepted(candidateScores, threshold), curve),
    getThresholdAtPoint(pointer) {
      const distances = rulePoints.map((point) => Math.hypot(point.x - pointer.x, point.y - pointer.y));
      return curve.points[distances.indexOf(Math.min(...distances))].threshold;
    },
  };
}

function createScorePlot(drawing: Drawing, min: number, max: number): Plot {
  const halfStep = (max - min) / 400;
  return {
    ...drawing,
    getHandlePosition: (threshold) => ({ x: drawing.x.normalize(threshold) }),
    getThresholdAtPoint({ x }) {
      const score = min + Math.max(0, Math.min(1, x)) * (max - min);
      return findRoundThreshold(score - halfStep, score + halfStep);
    },
  };
}

/** Returns a range with round bounds that contains the finite scores. */
function getScoreRange({ right, wrong }: CandidateScores): number[] {
  const ends = [right, wrong].flatMap((scores) => [scores.find(Number.isFinite), scores.findLast(Number.isFinite)]);
  const finiteEnds = ends.filter((end) => end !== undefined);
  if (finiteEnds.length === 0) return [0, 1];
  const [min, max] = [Math.min(...finiteEnds), Math.max(...finiteEnds)];
  const margin = min === max ? Math.abs(min) || 1 : 0;
  return scaleLinear([min - margin, max + margin], [0, 1])
    .nice(5)
    .domain();
}

function createHistogram(bins: readonly Bin[], x: Axis): Drawing {
  const y = createMirroredAxis(Math.max(1, ...bins.flatMap(({ right, wrong }) => [right, wrong])));
  const createOutline = (kind: "right" | "wrong", sign: number): Line => ({
    kind,
    points: bins.flatMap((bin, index) =>
      [index, index + 1].map((edge) => ({ x: edge / bins.length, y: y.normalize(sign * bin[kind]) })),
    ),
  });
  return { x, y, lines: [createOutline("right", 1), createOutline("wrong", -1)] };
}

export function createReliabilityDrawing(bins: readonly Bin[]): Drawing {
  const nonEmptyBins = bins.map((bin) => ({ ...bin, count: bin.right + bin.wrong })).filter(({ count }) => count > 0);
  const totalCount = nonEmptyBins.reduce((total, { count }) => total + count, 0);
  const observed: Line = {
    kind: "observed",
    points: nonEmptyBins.map(({ right, total, count }) => ({ x: total / count, y: right / count })),
    fractions: nonEmptyBins.map(({ count }) => count / totalCount),
  };
  const ideal: Line = { kind: "ideal", points: [0, 1].map((value) => ({ x: value, y: value })) };
  return { x: createLinearAxis(), y: createLinearAxis(), lines: [observed, ideal] };
}
