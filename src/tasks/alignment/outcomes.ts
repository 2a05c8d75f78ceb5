import { createLazy } from "../../core/collections/memoization.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { createDenseCounts, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import type { Field } from "../../core/query/field.ts";
import { formatCountWithNoun } from "../../core/text/format.ts";
import type { OutcomeSummary, Outcomes } from "../task.ts";
import type { AlignerOutput, Corpus } from "./corpus.ts";
import { createWordField, createWordPairField, type SetField } from "./fields.ts";
import { compareLinks, getRowLinks, getWordIndex, type LinkOutcome, type Links } from "./links.ts";
import { alignmentMetrics, computeErrorRate, getLinkTotals, type LinkTotals, TOTALS_WIDTH } from "./metrics.ts";

/** The fields that name a model's errors: word pairs, and the words at either end of a wrong link. */
export type ErrorField = "missed" | "extra" | "wrong_source" | "wrong_target";

export interface AlignmentOutcomes extends Outcomes {
  aligner: AlignerOutput;
  fields: Outcomes["fields"] & Record<ErrorField, SetField>;
}

function countLinks(gold: Links, predicted: Links): Float64Array {
  const table = new Float64Array(gold.absent.length * TOTALS_WIDTH);
  let offset = 0;
  const countLink = (_: number, outcome: LinkOutcome): void => {
    if (outcome === "found") table[offset]++;
    else if (outcome === "missed") table[offset + 1]++;
    else if (outcome === "allowed") table[offset + 2]++;
    else if (outcome === "extra") table[offset + 3]++;
  };
  for (let row = 0; row < gold.absent.length; row++, offset += TOTALS_WIDTH)
    if (!gold.absent[row]) compareLinks(gold, predicted, row, countLink);
  return table;
}

export function evaluateModel(corpus: Corpus, aligner: AlignerOutput): AlignmentOutcomes {
  const { gold } = corpus;
  const { predicted } = aligner;
  const table = countLinks(gold, predicted);
  const computePerSentence = (compute: (totals: LinkTotals) => number): Float64Array =>
    new Float64Array(gold.absent.length).map((_, row) => (gold.absent[row] ? NaN : compute(getLinkTotals(table, row))));
  const errors = computePerSentence(({ missed, extra }) => missed + extra);
  const missing = predicted.absent.map((absent, row) => Number(absent && !gold.absent[row]));
  const outcomeCodes = missing.map((isMissing, row) => {
    if (gold.absent[row]) return UNSCORED;
    return isMissing || errors[row] > 0 ? WRONG : RIGHT;
  });

  const selectLinksByOutcome =
    (...targetOutcomes: LinkOutcome[]) =>
    (row: number): number[] => {
      const codes: number[] = [];
      if (errors[row] > 0)
        compareLinks(gold, predicted, row, (code, outcome) => targetOutcomes.includes(outcome) && codes.push(code));
      return codes;
    };

  function getSummary(row: number): OutcomeSummary {
    const predictedSummary = predicted.absent[row]
      ? nonLabelNames[0]
      : formatCountWithNoun(getRowLinks(predicted, row).length, "link");
    if (gold.absent[row]) return { gold: "", prediction: predictedSummary };
    const { matched, missed, extra } = getLinkTotals(table, row);
    const errorSummary = [missed && `${missed} missed`, extra && `${extra} extra`].filter(Boolean).join(", ");
    return {
      gold: `${matched + missed} sure`,
      prediction: missing[row] ? predictedSummary : errorSummary || "no errors",
    };
  }

  return {
    aligner,
    outcomeCodes,
    missing,
    severity: () => errors,
    counts: createDenseCounts(table, TOTALS_WIDTH),
    measure: (totals) => evaluateMetrics(alignmentMetrics, getLinkTotals(totals)),
    fields: {
      prediction: createWordPairField(corpus, (row) => getRowLinks(predicted, row)),
      missed: createWordPairField(corpus, selectLinksByOutcome("missed")),
      extra: createWordPairField(corpus, selectLinksByOutcome("extra")),
      wrong_source: createWordField(corpus, "source", selectLinksByOutcome("missed", "extra")),
      wrong_target: createWordField(corpus, "target", selectLinksByOutcome("missed", "extra")),
      errors: () => ({ kind: "number", numbers: errors }),
      aer: createLazy((): Field => ({ kind: "number", numbers: computePerSentence(computeErrorRate) })),
    },
    summarizeExample: getSummary,
    countCorrectUnits(row) {
      const { matched, allowed } = getLinkTotals(table, row);
      return matched + allowed;
    },
    mistakes(row) {
      const keys = (["missed", "extra"] as const).flatMap((outcome) =>
        selectLinksByOutcome(outcome)(row).map(
          (code) => `${outcome} ${getWordIndex(code, "source")}-${getWordIndex(code, "target")}`,
        ),
      );
      return keys.length === 0 && missing[row] ? ["no prediction"] : keys;
    },
  };
}
