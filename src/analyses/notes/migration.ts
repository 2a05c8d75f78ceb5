import { findRows, getIdentities, hadIdsInVersion1 } from "../../data/identity.ts";
import type { Examples } from "../../data/types.ts";
import { type NoteEntry, type NoteIdentity, type Notes, toNoteIdentityJson, VERSION, VERSION_KEY } from "./format.ts";

const ROW_NUMBER = /^(0|[1-9]\d*)$/;

/** Whether the ids of version 1 entries are row numbers: the data has no ids, or has gained ids that are not numbers. */
async function hasRowNumbers(entries: readonly NoteEntry[], examples: Examples): Promise<boolean> {
  if (!entries.every(({ identity }) => ROW_NUMBER.test(identity.id ?? ""))) return false;
  return !hadIdsInVersion1(examples) || !(await examples.ids()).some((id) => ROW_NUMBER.test(id));
}

/** The row of each entry, or -1 if it is detached. */
export async function findEntryRows({ version, entries }: Notes, examples: Examples): Promise<Int32Array> {
  if (entries.length === 0) return new Int32Array();
  const identities = entries.map(({ identity }) => identity);
  if (version === VERSION) return findRows(examples, identities);
  const isPositional = examples.idColumn === undefined || (await hasRowNumbers(entries, examples));
  if (!isPositional) return findRows(examples, identities);
  // An index that R wrote numbers the rows from 1.
  const firstNumber = examples.idColumn === undefined ? Number((await examples.ids([0]))[0]) : 0;
  return Int32Array.from(identities, ({ id = "" }) => {
    const row = ROW_NUMBER.test(id) ? Number(id) - firstNumber : -1;
    return row < examples.count ? row : -1;
  });
}

/** Converts version 1 notes, by giving each the identity of the example that it refers to in `examples`. */
export async function migrateNotes(notes: Notes, examples: Examples): Promise<Notes> {
  if (notes.version === VERSION) return notes;
  const { applyEdits, modify } = await import("jsonc-parser");
  // Editing the text keeps unknown values exactly, such as integers beyond 2^53.
  const setKeys = (line: string, values: object): string =>
    Object.entries(values).reduce(
      (text, [key, value], index) => applyEdits(text, modify(text, [key], value, { getInsertionIndex: () => index })),
      line,
    );

  const rows = await findEntryRows(notes, examples);
  const attachedRows = rows.filter((row) => row >= 0);
  const identities = await getIdentities(examples, attachedRows);
  const identityByRow = new Map(identities.map((identity, index) => [attachedRows[index], identity]));
  const isPositional = await hasRowNumbers(notes.entries, examples);
  const entries = notes.entries.map((entry, index): NoteEntry => {
    const detached = isPositional ? { row: Number(entry.identity.id) } : undefined;
    const identity: NoteIdentity | undefined = identityByRow.get(rows[index]) ?? detached;
    if (!identity) return entry;
    const keys = toNoteIdentityJson(identity);
    const definedKeys = Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
    // `id` is removed last, so that the object is never empty.
    return { ...entry, identity, line: setKeys(entry.line, { ...definedKeys, id: keys.id }) };
  });
  return { version: VERSION, header: setKeys(notes.header, { [VERSION_KEY]: VERSION }), entries };
}
