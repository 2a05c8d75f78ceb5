import { createRowRange } from "../../../core/collections/rows.ts";
import type { InputError } from "../../../core/errors.ts";
import type { DataFile } from "../../../data/files/data-file.ts";
import { readJsonObjects } from "../../../data/formats/json.ts";
import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { Reader, Table } from "../../../data/types.ts";
import { type Json, type JsonObject, parseJson } from "../../../data/values/json.ts";
import { createEmptyDocument, type Document, type Mention } from "../documents.ts";

/** The candidate JSON keys for each role. The first that occurs in a file is used. */
export interface RoleKeys {
  id: readonly string[];
  text: readonly string[];
  clusters: readonly string[];
}

export interface JsonRecord {
  record: JsonObject;
  line: number;
}

/** Reads one record per document, from JSON Lines or from a JSON array. */
export async function readRecords(reader: Reader, path: string): Promise<JsonRecord[]> {
  const isList = (await reader.readHead(path)).trimStart().startsWith("[");
  // Read as a table, a JSON Lines file of one document would be mistaken for an object of columns.
  return isList ? readTableRecords(await reader.table(path)) : readJsonObjects(reader.file(path));
}

async function readTableRecords(table: Table): Promise<JsonRecord[]> {
  const records: JsonRecord[] = [];
  for (const [row, cells] of (await table.cells(createRowRange(table.rowCount), table.columns)).entries()) {
    const entries = cells.map((cell, column) => [
      table.columns[column],
      cell?.startsWith("[") ? (parseJson(cell) ?? cell) : cell,
    ]);
    records.push({ record: Object.fromEntries(entries), line: (await table.getLocation(row)).line ?? 1 });
  }
  return records;
}

export function findKey(records: readonly JsonRecord[], keys: readonly string[]): string | undefined {
  return keys.find((key) => records.some(({ record }) => Object.hasOwn(record, key)));
}

/** Skips a record without clusters if `areClustersOptional` is true, and otherwise throws. */
export function parseDocuments(
  file: DataFile,
  records: readonly JsonRecord[],
  keys: RoleKeys,
  areClustersOptional: boolean,
): Document[] {
  const [id, text, clusters] = [keys.id, keys.text, keys.clusters].map((expected) => findKey(records, expected));
  return records.flatMap(({ record, line }) => {
    const createError = (reason: string): InputError => file.createInputError(reason, { line });
    const entities = (clusters && record[clusters]) ?? undefined;
    if (entities === undefined) {
      if (areClustersOptional && clusters) return [];
      throw createError(
        `this record has no ${quoteValue(clusters ?? keys.clusters[0])}, only ${formatList(Object.keys(record))}.`,
      );
    }
    const name = id && record[id];
    const document = createEmptyDocument(
      typeof name === "string" || typeof name === "number" ? String(name) : undefined,
      line,
    );
    if (text && !addWords(document, record[text] ?? [])) {
      throw createError(`${quoteValue(text)} must be a list of words, or a list of such lists.`);
    }
    document.mentions = parseMentions(entities, (value, expected) =>
      createError(`${quoteValue(clusters ?? "")} contains ${quoteValue(JSON.stringify(value))}; expected ${expected}.`),
    );
    // Arrays, such as "speakers" or "subtoken_map", are per-word data, not document metadata.
    document.metadata = Object.fromEntries(
      Object.entries(record).filter(([key, value]) => ![id, text, clusters].includes(key) && !Array.isArray(value)),
    );
    return [document];
  });
}

function addWords({ words, sentenceStarts }: Document, text: Json): boolean {
  if (!Array.isArray(text)) return false;
  for (const sentence of text.every((each) => Array.isArray(each)) ? text : [text]) {
    if (sentence.length > 0) sentenceStarts.push(words.length);
    for (const word of sentence) {
      if (typeof word !== "string") return false;
      words.push(word);
    }
  }
  return true;
}

function isIndex(value: Json | undefined): value is number {
  return Number.isInteger(value) && Number(value) >= 0;
}

function parseMentions(entities: Json, createError: (value: Json, expected: string) => InputError): Mention[] {
  if (!Array.isArray(entities)) throw createError(entities, "a list of entities");
  return entities.flatMap((mentions, entity) => {
    if (!Array.isArray(mentions)) throw createError(mentions, "a list of mentions");
    return mentions.map((mention) => {
      const [first, last] = Array.isArray(mention) && mention.length === 2 ? mention : [];
      if (!isIndex(first) || !isIndex(last) || first > last)
        throw createError(mention, "a mention's first and last token");
      return { first, last, key: `${first}-${last}`, entity };
    });
  });
}
