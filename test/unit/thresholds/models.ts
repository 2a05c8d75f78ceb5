import * as fc from "fast-check";
import { getLabelName } from "../../../src/core/labels.ts";

/** Few distinct scores, so that they tie with each other and with thresholds all the time. */
const score = fc.integer({ min: 0, max: 5 }).map((numerator) => numerator / 5);
export const threshold = fc.option(
  fc.integer({ min: -1, max: 11 }).map((tenths) => tenths / 10),
  { nil: undefined },
);

const formatCsv = (header: string, rows: unknown[][]) =>
  `id,part,${header}\n${rows.map((row, id) => [id, id % 3, ...row].join(",")).join("\n")}\n`;
const createRowsArbitrary = (...columns: fc.Arbitrary<unknown>[]) =>
  fc.array(fc.tuple(...columns), { maxLength: 30, size: "max" });
const label = (...names: string[]) => fc.constantFrom(...names);

/** Each kind of scored model, with some examples that have no gold. The first rows determine how the file is read. */
export const scoredFiles = {
  "a score per label, with interference": createRowsArbitrary(
    label("a", "b", "c", "other", ""),
    score,
    score,
    score,
  ).map((rows) => formatCsv("gold,score_a,score_b,score_c", [["a", 0.8, 0.2, 0.4], ...rows])),
  "predictions that need not follow the scores": createRowsArbitrary(
    label("a", "b", ""),
    label("a", "b", ""),
    score,
    score,
  ).map((rows) => formatCsv("gold,prediction,score_a,score_b", [["a", "a", 0.8, 0.4], ["b", "b", 0.2, 0.4], ...rows])),
  "only the prediction's confidence": createRowsArbitrary(
    label("a", "b", "c", ""),
    label("a", "b", "c"),
    fc.option(score),
  ).map((rows) => formatCsv("gold,prediction,score", [["a", "a", 0.8], ["b", "b", 0.6], ["c", "c", 0.4], ...rows])),
  "one score for two labels": createRowsArbitrary(label("a", "b", ""), fc.option(score)).map((rows) =>
    formatCsv("gold,prob_b", [["a", 0.2], ["b", 0.8], ...rows]),
  ),
};

/** The cells that contain examples with gold, by name. */
export function getCellsByName({ gold, predicted, counts }: any, labels: string[]) {
  const cells: Record<string, number> = {};
  counts.forEach((count: number, cell: number) => {
    if (count > 0 && gold[cell] >= 0) cells[`${labels[gold[cell]]} → ${getLabelName(labels, predicted[cell])}`] = count;
  });
  return cells;
}
