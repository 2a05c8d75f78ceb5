import pLimit from "p-limit";
import { type CacheTable, getOrInsertComputed } from "../../core/collections/memoization.ts";
import { toDiagnostic } from "../../core/errors.ts";
import { getIdentities } from "../../data/identity.ts";
import type { Examples, Reader } from "../../data/types.ts";
import type { HasCache, HasExperiment } from "../context.ts";
import { editNotes, readNotes } from "./file.ts";
import { createEntry, formatNotes, mergeNotes, type Note, type NoteEntry, type Notes, VERSION } from "./format.ts";
import { findEntryRows, migrateNotes } from "./migration.ts";

interface ResolvedNotes {
  byRow: Map<number, Note>;
  /** The entries whose example is gone. */
  detached: NoteEntry[];
}

/** The notes as last read from disk. Reads and writes are serialized, so that the cached value is the latest. */
class NotesCache {
  private notes?: Promise<Notes>;
  private readonly enqueue = pLimit(1);
  private readonly resolved = new WeakMap<Notes, Promise<ResolvedNotes>>();
  /** The rows of the latest list of identities, which most edits leave as it is. */
  private lastRows?: { key: string; rows: Promise<Int32Array> };
  private readonly reader: Reader;
  private readonly examples: Examples;

  constructor(reader: Reader, examples: Examples) {
    this.reader = reader;
    this.examples = examples;
  }

  /** Rejects for as long as the file is invalid. */
  read(): Promise<Notes> {
    this.notes ??= this.enqueue(() => readNotes(this.reader));
    return this.notes;
  }

  /** Reads the file again, and says whether it had changed. */
  async reread(): Promise<boolean> {
    const earlier = this.notes;
    this.notes = undefined;
    const [before, after] = await Promise.all(
      [earlier, this.read()].map((notes) => notes?.then(formatNotes, (error) => toDiagnostic(error).message)),
    );
    return before !== undefined && before !== after;
  }

  /** Rewrites a version 1 file in the current format, and returns whether there was one. */
  async migrate(): Promise<boolean> {
    if ((await this.read()).version === VERSION) return false;
    await this.edit(async (notes) => notes);
    return true;
  }

  /** Returns the notes in the current format, without writing the file. */
  async readMigrated(): Promise<Notes> {
    return migrateNotes(await this.read(), this.examples);
  }

  /** Adds `entries` in memory only, until the file is next read. Where both have a label, the file's wins. */
  async overlay(entries: readonly NoteEntry[]): Promise<void> {
    const notes = await this.readMigrated();
    this.notes = Promise.resolve({ ...notes, entries: [...entries, ...notes.entries] });
  }

  /** Replaces the note on `row` with the result of `update`, which receives the note that is on disk. */
  async updateNote(row: number, update: (note: Note) => Note): Promise<void> {
    const [identity] = await getIdentities(this.examples, [row]);
    await this.edit(async (notes) => {
      const rows = await this.findRows(notes);
      const previous = notes.entries.filter((_, index) => rows[index] === row).map(({ note }) => note);
      const entry = createEntry(identity, update(previous.reduce(mergeNotes, {})));
      const others = notes.entries.filter((_, index) => rows[index] !== row);
      return { ...notes, entries: entry ? [...others, entry] : others };
    });
  }

  /** The notes on examples that still exist. */
  async byRow(): Promise<ReadonlyMap<number, Note>> {
    return (await this.resolve()).byRow;
  }

  async resolve(): Promise<ResolvedNotes> {
    const notes = await this.read();
    return getOrInsertComputed(this.resolved, notes, async () => {
      const rows = await this.findRows(notes);
      const byRow = new Map<number, Note>();
      for (const [index, row] of rows.entries()) {
        if (row >= 0) byRow.set(row, mergeNotes(byRow.get(row), notes.entries[index].note));
      }
      return { byRow, detached: notes.entries.filter((_, index) => rows[index] < 0) };
    });
  }

  private async edit(change: (notes: Notes) => Promise<Notes>): Promise<void> {
    await this.enqueue(() => editNotes(this.reader, async (notes) => change(await migrateNotes(notes, this.examples))));
    this.notes = undefined;
  }

  private findRows(notes: Notes): Promise<Int32Array> {
    const key = JSON.stringify([notes.version, notes.entries.map(({ identity }) => identity)]);
    if (this.lastRows?.key !== key) this.lastRows = { key, rows: findEntryRows(notes, this.examples) };
    return this.lastRows.rows;
  }
}

const notesCacheTable: CacheTable<undefined, NotesCache> = {};

export function getNotesCache(context: HasExperiment & HasCache): NotesCache {
  return context.getOrCompute(
    notesCacheTable,
    undefined,
    ({ reader, dataset }) => new NotesCache(reader, dataset.examples),
  );
}
