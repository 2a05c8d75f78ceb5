import { InputError } from "../../../core/errors.ts";
import { findColumn, roleNames } from "../../../data/joining/column-names.ts";
import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { Table } from "../../../data/types.ts";

export const wordNames = ["token", "tokens", "word", "words", "form", "text"];

/** `trueTag` and `True tag` both become `true_tag`. */
function toSnakeCase(name: string): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}\p{N}]+/gu, "_").toLowerCase();
}

/** Whether `name` proposes a column that identifies each token's sentence, and not its position there. */
export function isSentenceName(name: string): boolean {
  return /(^|_)sent(ence)?(id|no|num|_|$)/.test(toSnakeCase(name)) && !/word|tok|pos/i.test(name);
}

/** Whether `name` proposes a column that groups tokens into sentences, documents or other examples. */
export function isGroupName(name: string): boolean {
  const pattern = /^(id|idx|sid|text_id)$|(^|_)(doc(ument)?|utt(erance)?|seq(uence)?|example|sample)(id|_|$)/;
  return isSentenceName(name) || pattern.test(toSnakeCase(name));
}

export function isPredictionName(name: string): boolean {
  return /(^|_)(y?pred|output|guess|hyp)/.test(toSnakeCase(name));
}

/** Whether `name` states that its column is the reference. `label` and `tag` do not. */
export function isGoldName(name: string): boolean {
  const pattern = /(^|_)(gold|golden|true|truth|actual|references?|expected|correct|gt)(_|$)/;
  return pattern.test(toSnakeCase(name)) && !isPredictionName(name);
}

/** Among the names of columns that hold tags, those that propose the gold most strongly. */
export function findGoldNames(names: readonly string[]): string[] {
  const explicit = names.filter(isGoldName);
  const standard = findColumn(explicit.length > 0 ? explicit : names, roleNames.gold);
  return standard === undefined ? explicit : [standard];
}

export function createGoldAmbiguityError(table: Table, candidates: readonly string[]): InputError {
  const advice = 'Select one with --gold, or as "gold" under "columns" in an experiment file.';
  const reason = `${table.name}: ${formatList(candidates)} could each be the gold.`;
  return new InputError(`${reason} ${advice}`, {
    reason,
    file: table.file,
    fix: { kind: "column", role: "gold", candidates: [...candidates] },
    interpretations: candidates.map((gold) => ({
      description: `${quoteValue(gold)} as the gold`,
      mapping: { columns: { gold } },
    })),
  });
}
