import { InputError } from "../../../core/errors.ts";
import { isBitext } from "../../../data/formats/bitext.ts";
import { findColumn } from "../../../data/joining/column-names.ts";
import type { Reader } from "../../../data/types.ts";
import type { AlignmentSettings } from "../settings.ts";
import { findGoldColumn, findSentenceColumns, sideNames } from "./columns.ts";
import { isLinkFile } from "./link-file.ts";
import { areMostlyLinks, countLeadingLinks } from "./notation.ts";

const sideNamePatterns = Object.values(sideNames).map((names) => new RegExp(`\\b(${names.join("|")})\\b`, "i"));

/** Whether a file contains only links. A single value such as "2-1" on each line is more likely a label. */
export function hasOnlyLinks(head: string): boolean {
  return isLinkFile(head) && head.split("\n", 50).some((line) => /^\d+-\d+ /.test(line) && countLeadingLinks(line) > 1);
}

/** Detects a table with two sentence columns and one link column, or a file of links. */
export async function isAlignment(reader: Reader): Promise<boolean> {
  const settings: AlignmentSettings = reader.experiment.settings;
  if (settings.linkBase !== undefined) return true;
  const head = await reader.readHead(settings.examples);
  if (hasOnlyLinks(head)) return true;
  const predictions = reader.experiment.models[0]?.predictions;
  // A missing file is reported later, by the task that reads it.
  if (predictions && hasOnlyLinks(await reader.readHead(predictions).catch(() => ""))) return true;
  const canOmitColumnNames =
    !head || head.startsWith("PAR1") || isBitext(head) || Array.isArray(settings.columns?.text);
  if (!canOmitColumnNames && !sideNamePatterns.every((names) => names.test(head))) return false;
  // A file that is not a table may still be in another task's format.
  const table = await reader.table(settings.examples).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  const sentences = table && findSentenceColumns(table, settings);
  if (!table || !sentences) return false;
  const gold = findColumn(table.columns, [findGoldColumn(table, settings) ?? []].flat());
  // Scores and ranges also look like links, but have only one value per cell.
  const hasMultipleLinks = (column: string): boolean =>
    table.sample(column).some((cell) => countLeadingLinks(cell ?? "") > 1);
  if (gold === undefined) return table.columns.some(hasMultipleLinks);
  const isStartingAtZero = table.sample(gold).every((cell) => cell === null || cell.startsWith("0"));
  return areMostlyLinks(table.sample(gold)) && (hasMultipleLinks(gold) || isStartingAtZero);
}
