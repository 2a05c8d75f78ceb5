import type { Rows } from "../../core/collections/rows.ts";
import { WRONG } from "../../core/metrics/counts.ts";
import { createComparison, createErrorsQuery, joinWithAnd } from "../../core/query/build.ts";
import type { Selection } from "../task.ts";
import { type Bins, createBins } from "./bins.ts";
import { getPairedRows } from "./moments.ts";
import type { RegressionOutcomes, Tolerance } from "./outcomes.ts";

/** A bin is then a few pixels wide, so a chart costs the same for a million examples as for a thousand. */
const CHART_BINS = 200;
/** The number of empty bins on each side, so that an outlier is not clipped. */
const CHART_MARGIN = 4;
const MAX_BANDS = 12;

/** Example counts on a grid. The arrays are parallel, with an entry for each non-empty cell. */
export interface Density {
  xEdges: number[];
  yEdges: number[];
  x: Uint16Array;
  y: Uint16Array;
  counts: Uint32Array;
  /** The number of examples in the cell whose error exceeds the tolerance. */
  wrong: Uint32Array;
}

/** The examples whose gold lies in one range. */
export interface Band {
  from: number;
  to: number;
  query: string;
  count: number;
  wrong: number;
  wrongQuery: string;
  /** Null if no example in the band has a prediction. */
  mae: number | null;
  meanResidual: number | null;
}

export interface RegressionCharts {
  /** Prediction against gold, on equal axes. */
  fit: Density;
  /** Residual against prediction. */
  residuals: Density;
  bands: Band[];
  tolerance: Tolerance;
}

export interface Estimate {
  gold: number | null;
  prediction: number | null;
}

type Axis = Bins & { values: Float64Array };

function computeDensity(x: Axis, y: Axis, rows: Rows, outcomeCodes: Uint8Array): Density {
  const height = y.edges.length;
  const counts = new Uint32Array(x.edges.length * height);
  const wrong = new Uint32Array(counts.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const cell = x.getBinIndex(x.values[row]) * height + y.getBinIndex(y.values[row]);
    counts[cell]++;
    wrong[cell] += Number(outcomeCodes[row] === WRONG);
  }
  const nonEmptyCells = Uint32Array.from(counts.keys()).filter((cell) => counts[cell] > 0);
  return {
    xEdges: x.edges,
    yEdges: y.edges,
    x: Uint16Array.from(nonEmptyCells, (cell) => Math.floor(cell / height)),
    y: Uint16Array.from(nonEmptyCells, (cell) => cell % height),
    counts: nonEmptyCells.map((cell) => counts[cell]),
    wrong: nonEmptyCells.map((cell) => wrong[cell]),
  };
}

function computeBands({ model, outcomes, rows }: Selection<RegressionOutcomes>): Band[] {
  const { gold, predicted, outcomeCodes } = outcomes;
  const scoredRows = getPairedRows({ gold, predicted: gold }, rows);
  const { edges, getBinIndex } = createBins([gold], scoredRows, MAX_BANDS);
  const sums = edges.slice(1).map(() => ({ count: 0, wrong: 0, paired: 0, errors: 0, residuals: 0 }));
  for (let index = 0; index < scoredRows.length; index++) {
    const row = scoredRows[index];
    const band = sums[getBinIndex(gold[row])];
    const residual = gold[row] - predicted[row];
    band.count++;
    band.wrong += Number(outcomeCodes[row] === WRONG);
    if (Number.isNaN(residual)) continue;
    band.paired++;
    band.errors += Math.abs(residual);
    band.residuals += residual;
  }
  const bands = sums.map(({ count, wrong, paired, errors, residuals }, bin): Band => {
    const [from, to] = [edges[bin], edges[bin + 1]];
    const query = joinWithAnd(createComparison("gold", from, ">="), createComparison("gold", to, "<"));
    const wrongQuery = joinWithAnd(query, createErrorsQuery(model.source.name));
    const [mae, meanResidual] = [errors, residuals].map((total) => (paired > 0 ? total / paired : null));
    return { from, to, query, count, wrong, wrongQuery, mae, meanResidual };
  });
  return bands.filter(({ count }) => count > 0);
}

export const regressionCalls = {
  regressionCharts(selection: Selection<RegressionOutcomes>): RegressionCharts {
    const { gold, predicted, outcomeCodes, tolerance } = selection.outcomes;
    const residuals = selection.outcomes.getResiduals();
    const rows = getPairedRows(selection.outcomes, selection.rows);
    const sharedBins = createBins([gold, predicted], rows, CHART_BINS, CHART_MARGIN);
    const createAxis = (values: Float64Array): Axis => ({
      ...createBins([values], rows, CHART_BINS, CHART_MARGIN),
      values,
    });
    return {
      fit: computeDensity({ ...sharedBins, values: gold }, { ...sharedBins, values: predicted }, rows, outcomeCodes),
      residuals: computeDensity(createAxis(predicted), createAxis(residuals), rows, outcomeCodes),
      bands: computeBands(selection),
      tolerance,
    };
  },

  estimate({ outcomes }: Selection<RegressionOutcomes>, { row }: { row: number }): Estimate {
    const [gold, prediction] = [outcomes.gold[row], outcomes.predicted[row]].map((value) =>
      Number.isNaN(value) ? null : value,
    );
    return { gold, prediction };
  },
};

export function getBandQueries(selection: Selection<RegressionOutcomes>): string[] {
  const bands = computeBands(selection);
  return [...bands.filter(({ wrong }) => wrong > 0).map((band) => band.wrongQuery), ...bands.map(({ query }) => query)];
}
