import type { NoteIdentityJson, NoteJson, NotesHeaderJson } from "../../api/storage.ts";
import { InputError } from "../../core/errors.ts";
import type { ExampleIdentity } from "../../data/identity.ts";
import { quoteValue } from "../../data/message-format.ts";
import { isJsonObject } from "../../data/values/json.ts";

export const VERSION = 2;
export const VERSION_KEY = "offdiagNotes" satisfies keyof NotesHeaderJson;
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})/;

/** What the user has said about one example. */
export type Note = NoteJson;

export interface NoteIdentity extends ExampleIdentity {
  /** The row number of a version 1 note whose row did not exist at migration. It matches no example. */
  row?: number;
}

export interface NoteEntry {
  identity: NoteIdentity;
  note: Note;
  /** As written, so that an edit changes no other line, whatever keys it has. */
  line: string;
  /** From 1. Absent until the entry has been written. */
  lineNumber?: number;
}

/** A notes file. In version 1, an entry has only an `id`, which is a row number if the data has no ids. */
export interface Notes {
  version: number;
  header: string;
  entries: NoteEntry[];
}

export function parseNotes(text: string, file: string, name: string): Notes {
  const lines = text.split(/\r?\n/);
  const createLineError = (index: number, reason: string): InputError =>
    new InputError(`${name}, line ${index + 1}: ${reason}`, { file, line: index + 1 });
  const conflict = lines.findIndex((line) => CONFLICT_MARK.test(line));
  if (conflict >= 0)
    throw createLineError(conflict, "this is a merge conflict. Resolve it, keeping one line for each example.");

  let notes: Notes | undefined;
  const keys = new Set<string>();
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const record = parseRecord(line);
    if (!record) throw createLineError(index, "expected a JSON object.");
    const errorMessage = notes ? validateNote(record) : validateHeader(record);
    if (errorMessage) throw createLineError(index, errorMessage);
    if (!notes) {
      notes = { version: Number(record[VERSION_KEY]), header: line, entries: [] };
      continue;
    }
    const { id, idColumn, inputs, row, ...note } = record as NoteJson & NoteIdentityJson;
    const identity: NoteIdentity = { id, idColumn, inputs, row };
    const key = getSortKey(identity);
    if (keys.has(key)) {
      const subject = id === undefined ? "this example" : `the id ${quoteValue(id)}`;
      throw createLineError(index, `${subject} has a line already. Merge the two.`);
    }
    keys.add(key);
    notes.entries.push({ identity, note, line, lineNumber: index + 1 });
  }
  return notes ?? { version: VERSION, header: JSON.stringify({ [VERSION_KEY]: VERSION }), entries: [] };
}

function parseRecord(line: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(line);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function validateHeader({ [VERSION_KEY]: version }: Record<string, unknown>): string | undefined {
  if (version === 1 || version === VERSION) return undefined;
  return typeof version === "number" && version > VERSION
    ? `these notes are in format ${version}, from a newer Offdiag. Update Offdiag to use them.`
    : `the first line must be {"${VERSION_KEY}":${VERSION}}.`;
}

function validateNote(record: Record<string, unknown>): string | undefined {
  const isText = (value: unknown): boolean => typeof value === "string";
  const key = ["id", "idColumn", "inputs", "label", "was", "note"].find(
    (each) => each in record && !isText(record[each]),
  );
  if (key) return `"${key}" must be a string.`;
  if (!["id", "inputs", "row"].some((each) => each in record)) return 'a note must have an "id" or "inputs".';
  const { tags = [] } = record;
  return Array.isArray(tags) && tags.every(isText) ? undefined : '"tags" must be a list of strings.';
}

export function cleanTags(tags: readonly string[] = []): string[] {
  return [...new Set(tags.map((tag) => tag.trim().normalize()).filter(Boolean))].sort();
}

export function toNoteIdentityJson(identity: NoteIdentity): NoteIdentityJson {
  return { id: identity.id, idColumn: identity.idColumn, inputs: identity.inputs, row: identity.row };
}

/** Undefined if `note` is empty, since such a note has no line. */
export function createEntry(identity: NoteIdentity, note: Note): NoteEntry | undefined {
  const { label, was, tags, note: text, ...unknown } = note;
  const ordered: Note = { label, was, tags: tags?.length ? tags : undefined, note: text || undefined, ...unknown };
  if (Object.values(ordered).every((value) => value === undefined)) return undefined;
  return { identity, note: ordered, line: JSON.stringify({ ...toNoteIdentityJson(identity), ...ordered }) };
}

/** Two lines describe one example if they were written under different id columns. The later correction wins. */
export function mergeNotes(first: Note | undefined, second: Note): Note {
  if (!first) return second;
  const { label, was } = second.label === undefined ? first : second;
  const texts = new Set([first.note, second.note].filter(Boolean));
  const tags = [...(first.tags ?? []), ...(second.tags ?? [])];
  return { ...first, ...second, label, was, tags, note: [...texts].join("\n") || undefined };
}

/** Unique within a file. */
function getSortKey({ id, idColumn = "", inputs, row }: NoteIdentity): string {
  return id === undefined ? `\0${inputs ?? row}` : `${id}\0${idColumn}`;
}

/** Lines sort by code unit, which no locale or release changes. */
export function formatNotes({ header, entries }: Notes): string {
  const lines = entries
    .map(({ identity, line }) => ({ key: getSortKey(identity), line }))
    .sort((first, second) => (first.key < second.key ? -1 : 1))
    .map(({ line }) => line);
  return `${[header, ...lines].join("\n")}\n`;
}
