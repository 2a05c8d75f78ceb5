import { createLazy } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { type CountsByLabel, computeScoresByLabel, createCountsByLabel } from "../../core/metrics/breakdowns.ts";
import { createDenseCounts, RIGHT, WRONG } from "../../core/metrics/counts.ts";
import {
  createLabelField,
  createPairField,
  createUnitField,
  forEachUnit,
  type LabelPairs,
} from "../../core/metrics/label-pairs.ts";
import { evaluateMetrics, type Metric } from "../../core/metrics/metric.ts";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import type { Outcomes } from "../task.ts";
import type { LabelTables, Sentences } from "./conllu.ts";
import type { ParserOutput } from "./read.ts";

/** The status of a word's arc. "wrong_label" applies only if the head is correct. */
export const arcStatuses = ["right", "wrong_head", "wrong_label"] as const;
const [RIGHT_ARC, WRONG_HEAD, WRONG_LABEL] = arcStatuses.keys();

const [WORDS, ATTACHED, LABELLED, TAGGED, SENTENCES, EXACT, WIDTH] = Array(7).keys();

function createRatioMetric(
  key: string,
  title: string,
  numeratorIndex: number,
  denominatorIndex: number,
  isPrimary?: boolean,
): Metric<Float64Array> {
  return {
    key,
    title,
    displayFormat: "fraction",
    isPrimary,
    compute: (totals) => totals[numeratorIndex] / totals[denominatorIndex],
  };
}

/** The first three agree with the CoNLL 2018 script on gold tokens: punctuation counts, and subtypes do not. */
export const arcMetrics = [
  createRatioMetric("las", "LAS", LABELLED, WORDS, true),
  createRatioMetric("uas", "UAS", ATTACHED, WORDS, true),
  createRatioMetric("upos", "UPOS", TAGGED, WORDS, true),
  createRatioMetric("exact_match", "exact match", EXACT, SENTENCES),
];

/** The arc-length bands of McDonald and Nivre (2007). The names are also query values. */
export const arcLengthBins = ["root", "1", "2", "3-6", "7+"] as const;

/** Returns the index in `arcLengthBins` of the arc from the 1-based `head` to the word at the 0-based `position`. */
export function getArcLengthBin(head: number, position: number): number {
  const length = head === 0 ? 0 : Math.abs(head - 1 - position);
  return length < 7 ? Math.min(length, 3) : 4;
}

export function computeArcBands({ offsets, heads }: Sentences): Uint8Array {
  const bandByWord = new Uint8Array(heads.length);
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let word = offsets[row]; word < offsets[row + 1]; word++)
      bandByWord[word] = getArcLengthBin(heads[word], word - offsets[row]);
  }
  return bandByWord;
}

export interface DependencyOutcomes extends Outcomes {
  gold: Sentences;
  parser: ParserOutput;
  /** By word, an index into `arcStatuses`. */
  statusByWord: Uint8Array;
  getLengthBins(): Uint8Array;
  relations: LabelPairs;
  tags: LabelPairs;
  countLabels(rows: Rows): CountsByLabel;
}

export function evaluateModel(gold: Sentences, parser: ParserOutput, labels: LabelTables): DependencyOutcomes {
  const { offsets } = gold;
  const sentenceCount = gold.lines.length;
  const statusByWord = new Uint8Array(gold.heads.length);
  const table = new Float64Array(sentenceCount * WIDTH);
  const [errors, las] = [0, 1].map(() => new Float64Array(sentenceCount));
  for (let row = 0; row < sentenceCount; row++) {
    const offset = row * WIDTH;
    for (let word = offsets[row]; word < offsets[row + 1]; word++) {
      if (gold.heads[word] !== parser.heads[word]) statusByWord[word] = WRONG_HEAD;
      else if (gold.relations[word] !== parser.relations[word]) statusByWord[word] = WRONG_LABEL;
      table[offset + WORDS]++;
      table[offset + ATTACHED] += Number(statusByWord[word] !== WRONG_HEAD);
      table[offset + LABELLED] += Number(statusByWord[word] === RIGHT_ARC);
      table[offset + TAGGED] += Number(gold.tags[word] === parser.tags[word]);
    }
    errors[row] = table[offset + WORDS] - table[offset + LABELLED];
    las[row] = table[offset + LABELLED] / table[offset + WORDS];
    table[offset + SENTENCES] = 1;
    table[offset + EXACT] = Number(errors[row] === 0);
  }

  const relations = { labels: labels.relations.names, offsets, gold: gold.relations, predicted: parser.relations };
  const tags = { labels: labels.tags.names, offsets, gold: gold.tags, predicted: parser.tags };
  const missing = Uint8Array.from(parser.parseIndexes, (parse) => Number(parse < 0));
  const getBands = createLazy(() => computeArcBands(gold));

  function countLabels(rows: Rows): CountsByLabel {
    const sums = createCountsByLabel(relations.labels, arcStatuses.slice(1));
    const countsByStatus = arcStatuses.map((status) => sums.errors[status] ?? sums.matched);
    forEachUnit(offsets, rows, (word) => {
      sums.gold[gold.relations[word]]++;
      countsByStatus[statusByWord[word]][gold.relations[word]]++;
      if (parser.relations[word] >= 0) sums.predicted[parser.relations[word]]++;
    });
    return sums;
  }

  return {
    gold,
    parser,
    statusByWord,
    getLengthBins: getBands,
    relations,
    tags,
    countLabels,
    outcomeCodes: Uint8Array.from(errors, (wrong) => (wrong > 0 ? WRONG : RIGHT)),
    missing,
    severity: () => errors,
    counts: createDenseCounts(table, WIDTH),
    measure: (totals) => evaluateMetrics(arcMetrics, totals),
    breakdown: (rows) => ({ labels: computeScoresByLabel(countLabels(rows)) }),
    fields: {
      prediction: createLabelField(relations, parser.relations),
      error: createLabelField(
        { labels: arcStatuses, offsets },
        statusByWord,
        (word) => statusByWord[word] !== RIGHT_ARC,
      ),
      wrong_head: createLabelField(relations, gold.relations, (word) => statusByWord[word] === WRONG_HEAD),
      wrong_label: createLabelField(relations, gold.relations, (word) => statusByWord[word] === WRONG_LABEL),
      wrong_arc: createUnitField(
        offsets,
        (word) => (statusByWord[word] === RIGHT_ARC ? undefined : getBands()[word]),
        (bin) => arcLengthBins[bin],
      ),
      labelled: createPairField(relations),
      pos: createLabelField(tags, parser.tags),
      tagged: createPairField(tags),
      errors: () => ({ kind: "number", numbers: errors }),
      las: () => ({ kind: "number", numbers: las }),
    },
    summarizeExample(row) {
      const goldSummary = formatCountWithNoun(offsets[row + 1] - offsets[row], "arc");
      const predictedSummary = errors[row] > 0 ? `${formatCount(errors[row])} wrong` : goldSummary;
      return { gold: goldSummary, prediction: missing[row] ? "no parse" : predictedSummary };
    },
    countCorrectUnits: (row) => table[row * WIDTH + LABELLED],
    // The key is the dependent's number, so a change from one wrong head to another is neither fixed nor broken.
    mistakes(row) {
      const keys: string[] = [];
      for (let word = offsets[row]; word < offsets[row + 1]; word++)
        if (statusByWord[word] !== RIGHT_ARC) keys.push(String(word - offsets[row] + 1));
      return keys;
    },
  };
}
