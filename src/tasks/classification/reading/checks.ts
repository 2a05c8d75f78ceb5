import { getLabelName, NO_LABEL, UNPARSED } from "../../../core/labels.ts";
import { createComparison, createModelComparison } from "../../../core/query/build.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Examples, JoinedModel, Reader, Table } from "../../../data/types.ts";
import type { EncodedModel } from "./codes.ts";
import { isCopyOfGold } from "./encode-model.ts";

/** Warns of what a model missed, and of predictions that its own scores contradict. */
export async function checkModel(
  model: JoinedModel,
  coded: EncodedModel,
  gold: Int32Array,
  examples: Examples,
  reader: Reader,
): Promise<void> {
  const table = model.table ?? model.scoresTable;
  if (!table) return;
  const { predicted, statistics, scores } = coded;
  const { name } = model.source;
  async function warn(
    predicate: (row: number) => boolean,
    describe: (examples: string) => string,
    code?: number,
  ): Promise<void> {
    let count = 0;
    let first = -1;
    for (let row = 0; row < predicted.length; row++) if (predicate(row) && count++ === 0) first = row;
    if (count === 0) return;
    const message = `${name} ${describe(formatCountWithNoun(count, "example"))}, such as ${quoteValue((await examples.ids([first]))[0])}.`;
    const query = code === undefined ? undefined : createModelComparison(name, "prediction", getLabelName([], code));
    reader.warn({ message, file: table?.file, query });
  }

  if (predicted.includes(NO_LABEL))
    await warn(
      (row) => predicted[row] === NO_LABEL,
      (count) => `has no prediction for ${count}`,
      NO_LABEL,
    );
  if (predicted.includes(UNPARSED))
    await warn(
      (row) => predicted[row] === UNPARSED,
      (count) => `gives an answer that is no label for ${count}`,
      UNPARSED,
    );
  if (!statistics && isCopyOfGold(model, predicted, gold)) {
    const message = `${table.name}: column ${quoteValue(model.predictionColumn ?? "")} equals the gold in every row. Does it hold the predictions?`;
    reader.warn({ message, file: table.file });
  }
  if (!statistics || !scores) return;
  const { best } = statistics;
  const getScore = (code: number, row: number): number => scores.columns[code]?.[row] ?? NaN;
  if (best !== predicted) {
    const disagrees = (row: number): boolean =>
      predicted[row] !== best[row] && getScore(predicted[row], row) < getScore(best[row], row);
    await warn(disagrees, (count) => `predicts another label than its best-scoring one for ${count}`);
  }
  if (statistics.partialRowCount > 0 || best.includes(NO_LABEL)) {
    const lacksScore = (row: number): boolean =>
      predicted[row] >= 0 && scores.columns.some((values) => values && Number.isNaN(values[row]));
    await warn(lacksScore, (count) => `lacks a score for ${count}`);
  }
}

/** Warns where one text has two gold labels, so that no model can get both right. */
export async function checkGold(
  table: Table,
  examples: Examples,
  gold: Int32Array,
  labels: readonly string[],
  reader: Reader,
): Promise<void> {
  const [column, ...otherColumns] = examples.textColumns;
  if (column === undefined) return;
  const { codes, firstRows } = await table.groups(column);
  if (firstRows.length === gold.length) return;
  const others = await Promise.all(otherColumns.map((other) => table.groups(other)));
  const pairKeys = new Map<string, number>();
  const firstLabelled = new Int32Array(gold.length).fill(-1);
  const isConflicted = new Uint8Array(gold.length);
  let count = 0;
  let pair: number[] | undefined;
  for (let row = 0; row < gold.length; row++) {
    let text = codes[row];
    if (text < 0 || gold[row] < 0) continue;
    if (others.length > 0) {
      const key = `${text} ${others.map((other) => other.codes[row])}`;
      text = pairKeys.get(key) ?? pairKeys.set(key, pairKeys.size).size - 1;
    }
    const first = firstLabelled[text];
    if (first < 0) firstLabelled[text] = row;
    else if (gold[first] !== gold[row] && !isConflicted[text]) {
      isConflicted[text] = 1;
      count++;
      pair ??= [first, row];
    }
  }
  if (!pair) return;
  const [text] = await examples.texts(pair, { column });
  const labelPair = pair.map((row) => quoteValue(labels[gold[row]])).join(" and ");
  const message = `${table.name}: two gold labels are given for ${formatCountWithNoun(count, "text")}, such as ${labelPair} for ${quoteValue(text)}.`;
  const ids = await examples.ids(pair);
  reader.warn({ message, file: table.file, query: ids.map((id) => createComparison("id", id)).join(" OR ") });
}
