import { limits } from "../limits.ts";
import { formatCountWithNoun, quoteValue } from "../message-format.ts";
import { allocateSharedNumbers } from "../tables/column.ts";
import type { Table, Vectors } from "../types.ts";
import { isJsonObject, type Json } from "../values/json.ts";
import { parseList, parseLiteral } from "../values/literals.ts";
import { parseAnyNumber } from "../values/numbers.ts";

type CellScores = { scores: Json[]; names?: Json[] };

/** The shapes that a cell of scores can have. */
function extractScores(value: Json | undefined): CellScores | undefined {
  if (isJsonObject(value)) {
    if ("label" in value && "score" in value && typeof value.label === "string")
      return { names: [value.label], scores: [value.score] };
    if (Array.isArray(value.labels) && Array.isArray(value.scores))
      return { names: value.labels, scores: value.scores };
    // Spark's dense vector.
    if (value.type === 1 && Array.isArray(value.values)) return { scores: value.values };
    return { names: Object.keys(value), scores: Object.values(value) };
  }
  if (!Array.isArray(value)) return undefined;
  if (value.length === 0) return { names: [], scores: [] };
  if (value.every(isJsonObject))
    return { names: value.map((item) => item.label), scores: value.map((item) => item.score) };
  if (
    value.every(
      (item): item is Json[] =>
        Array.isArray(item) && item.length === 2 && typeof item[0] === "string" && typeof item[1] === "number",
    )
  ) {
    return { names: value.map((pair) => pair[0]), scores: value.map((pair) => pair[1]) };
  }
  // fastText's predict() gives the labels, then their probabilities.
  if (value.length === 2 && Array.isArray(value[0]) && Array.isArray(value[1]) && typeof value[0][0] === "string")
    return { names: value[0], scores: value[1] };
  return value.length === 1 && Array.isArray(value[0]) ? extractScores(value[0]) : { scores: value };
}

function parseScore(score: Json | undefined): number | undefined {
  if (typeof score === "string") return parseAnyNumber(score);
  return score === null ? NaN : typeof score === "number" ? score : undefined;
}

/** Whether a cell holds scores rather than a label. */
export function isScoreCell(cell: string): boolean {
  const parsed = /^\s*(?:[[{]|\(\(|array\(|tensor\(\[.*,)/s.test(cell) ? extractScores(parseLiteral(cell)) : undefined;
  return (
    !!parsed &&
    parsed.scores.every((score) => typeof score === "number" || score === null) &&
    (parsed.scores.length > 1 || !!parsed.names?.length)
  );
}

/** A column of lists or dicts. `labelsColumn` lists each row's labels, parallel to its scores. */
export async function readScoreCells(table: Table, column: string, labelsColumn?: string): Promise<Vectors> {
  const vectors = labelsColumn ? undefined : await table.vectors(column);
  if (vectors) return vectors;
  const cells = await table.texts(column);
  const labelCells = labelsColumn ? await table.texts(labelsColumn) : undefined;
  const arrays = new Map<string | number, Float64Array>();
  let first: CellScores | undefined;

  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (cell === null || (cell.length < 5 && Number.isNaN(parseAnyNumber(cell)))) continue;
    const parsed = extractScores(parseLiteral(cell));
    if (parsed && labelCells) parsed.names = parseList(labelCells[row] ?? "") ?? [];
    if (parsed?.scores.length === 0) continue;
    first ??= parsed;
    let errorReason = describeShapeError(cell, parsed, first);
    for (let index = 0; parsed && !errorReason && index < parsed.scores.length; index++) {
      const key = parsed.names ? String(parsed.names[index]) : index;
      const score = parseScore(parsed.scores[index]);
      const width = Math.max(parsed.scores.length, arrays.size + Number(!arrays.has(key)));
      if (width > limits.labels || width * cells.length > limits.scores) {
        errorReason = "which exceeds the limit on scored labels";
        break;
      }
      const array = arrays.get(key) ?? allocateSharedNumbers(cells.length).fill(NaN);
      if (!arrays.has(key)) arrays.set(key, array);
      if (score === undefined) errorReason = `in which ${quoteValue(String(parsed.scores[index]))} is not a number`;
      else array[row] = score;
    }
    if (errorReason)
      throw await table.createInputError(
        row,
        `column ${quoteValue(column)} holds ${quoteValue(cell)}, ${errorReason}.`,
      );
  }
  return { arrays: [...arrays.values()], names: first?.names && [...arrays.keys()].map(String) };
}

function describeShapeError(
  cell: string,
  parsed: CellScores | undefined,
  first: CellScores | undefined,
): string | undefined {
  if (!parsed)
    return cell.includes("...")
      ? 'which is abbreviated with "...". Save the array with .tolist()'
      : "which is not a list of scores";
  if (!parsed.names !== !first?.names) return "which has a different format from the rows above";
  if (parsed.names)
    return parsed.names.length === parsed.scores.length
      ? undefined
      : `but the row has ${formatCountWithNoun(parsed.names.length, "label")}`;
  return parsed.scores.length === first?.scores.length
    ? undefined
    : `but the rows above have ${formatCountWithNoun(first?.scores.length ?? 0, "score")}`;
}
