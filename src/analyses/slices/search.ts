import { maskToRows, type Rows, sumOverRows } from "../../core/collections/rows.ts";
import { countByCode, RIGHT, WRONG } from "../../core/metrics/counts.ts";
import { computeSum, divideOrZero } from "../../core/metrics/metric.ts";
import { createComparison, createFeatureQuery, createTextWordQuery } from "../../core/query/build.ts";
import type { CategorySets, Field } from "../../core/query/field.ts";
import type { Progress } from "../progress.ts";
import { type BinnedColumn, binCategories, binNumbers, canBeQueried } from "./binning.ts";
import { findColumnCandidates } from "./columns.ts";
import {
  createExampleLossModel,
  createUnitLossModel,
  exceedsMinOddsRatio,
  FILTERED_OUT,
  type UnitCounts,
} from "./loss-model.ts";
import type { SliceCounts } from "./p-values.ts";
import { findSetCandidates } from "./sets.ts";
import {
  type Candidate,
  compareLogP,
  FAMILY_WISE_ERROR_RATE,
  MIN_SLICE_SIZE,
  type SliceKind,
  SliceTester,
} from "./slice-tester.ts";
import { Strata } from "./strata.ts";

const MAX_SLICES = 30;

export interface SliceSearch {
  /** Each example's outcome code, or `FILTERED_OUT`. */
  states: Uint8Array;
  /** If present, the loss is computed from units rather than whole examples. */
  units?: UnitCounts;
  columns: { name: string; field: Field }[];
  words?: CategorySets;
  features?: CategorySets;
}

/** Some examples' errors. The units are there only for a task that has them. */
interface ErrorCounts {
  scored: number;
  errors: number;
  units?: number;
  wrong_units?: number;
  /** The error rate: of the units if there are any, else of the scored examples. */
  rate: number;
}

interface Slice extends ErrorCounts {
  query: string;
  kind: SliceKind;
  /** All that the query selects within the filter. */
  examples: number;
  /** By a one-sided test against the other scored examples. */
  p: number;
  /** Corrected for the number of slices tried. */
  adjusted_p: number;
}

/** The output of `offdiag slices`. The counts are those of all the examples. */
export interface WeakSlices extends ErrorCounts {
  tried: number;
  slices: Slice[];
}

export function findSlices(search: SliceSearch, progress: (progress: Progress) => void): WeakSlices {
  const { states, units, columns, words, features } = search;
  const tester = new SliceTester(units ? createUnitLossModel(states, units) : createExampleLossModel(states));
  const binned = columns.flatMap(({ name, field }): BinnedColumn[] => {
    if (field.kind === "set") return [];
    return [
      field.kind === "category"
        ? binCategories(name, field, MIN_SLICE_SIZE)
        : binNumbers(name, field.kind, field.numbers),
    ];
  });
  const findListCandidates = ({ name, field }: SliceSearch["columns"][number]): Candidate[] =>
    field.kind === "set"
      ? findSetCandidates(tester, "value", field, (value) =>
          canBeQueried(value) ? createComparison(name, value) : undefined,
        )
      : [];

  progress({ message: "Trying slices of the metadata", fraction: 0.1 });
  const candidates = [...columns.flatMap(findListCandidates), ...findColumnCandidates(tester, binned)];
  progress({ message: "Trying words and features", fraction: 0.5 });
  if (words) candidates.push(...findSetCandidates(tester, "word", words, createTextWordQuery));
  if (features) candidates.push(...findSetCandidates(tester, "feature", features, createFeatureQuery));
  progress({ message: "Dropping near-duplicate slices", fraction: 0.8 });
  const population = countErrors(search, maskToRows(states.map((state) => Number(state !== FILTERED_OUT))));
  return {
    ...population,
    tried: computeSum(Object.values(tester.tried)),
    slices: selectSlices(search, population, tester, candidates),
  };
}

function countErrors({ states, units }: SliceSearch, rows: Rows): ErrorCounts {
  const outcomeCodes = countByCode(states, FILTERED_OUT, rows);
  const counts = {
    scored: outcomeCodes[WRONG] + outcomeCodes[RIGHT],
    errors: outcomeCodes[WRONG],
    ...(units && { units: sumOverRows(units.all, rows), wrong_units: sumOverRows(units.wrong, rows) }),
  };
  const { loss, scored } = toSliceCounts(counts);
  return { ...counts, rate: divideOrZero(loss, scored) };
}

/** Smallest p first, keeping each slice that is significant and that those before it do not explain. */
function selectSlices(
  search: SliceSearch,
  population: ErrorCounts,
  tester: SliceTester,
  candidates: Candidate[],
): Slice[] {
  const strata = new Strata(tester);
  const slices: Slice[] = [];
  for (const candidate of candidates.sort(compareLogP)) {
    const { query, kind, logP } = candidate;
    const logCorrection = tester.getLogCorrection(kind);
    const logLevel = Math.log(FAMILY_WISE_ERROR_RATE) - logCorrection;
    if (logP > logLevel) continue;
    const rows = candidate.rows();
    if (!strata.isNew(rows, candidate, logLevel)) continue;
    const counts = countErrors(search, rows);
    if (!exceedsMinOddsRatio(toSliceCounts(counts), toSliceCounts(population))) continue;
    const pValues = { p: Math.exp(logP), adjusted_p: Math.exp(logP + logCorrection) };
    if (slices.push({ query, kind, examples: rows.length, ...counts, ...pValues }) === MAX_SLICES) break;
    strata.split(rows);
  }
  return slices;
}

function toSliceCounts({
  scored,
  errors,
  units = scored,
  wrong_units = errors,
}: Omit<ErrorCounts, "rate">): SliceCounts {
  return { scored: units, loss: wrong_units };
}
