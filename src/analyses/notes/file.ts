import { existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError, toDiagnostic } from "../../core/errors.ts";
import type { Experiment, Reader } from "../../data/types.ts";
import { listNotesCandidates, locateNotes, type NotesLocation } from "../../notes-files.ts";
import { formatNotes, type Notes, parseNotes } from "./format.ts";

/** The lock of a process that was killed is taken over after `STALE_LOCK_MS`, and the retries last longer than that. */
const STALE_LOCK_MS = 5000;
const LOCK_RETRIES = { retries: 150, minTimeout: 10, maxTimeout: 100, randomize: true };

function getLocation({ file, directory, settings }: Experiment): NotesLocation {
  return locateNotes(resolve(directory, settings.examples), file);
}

/** The file that holds the notes now, or that the first note will create. */
export function getNotesPath(experiment: Experiment): string {
  const { path, legacy } = getLocation(experiment);
  return legacy?.path ?? path;
}

export function getWatchedPaths({ file, directory, settings }: Experiment): string[] {
  return listNotesCandidates(resolve(directory, settings.examples), file);
}

/** `reader` rejects a symbolic link that leads out of an untrusted workspace. */
export async function readNotes(reader: Reader): Promise<Notes> {
  const path = reader.locate(getNotesPath(reader.experiment));
  return parseNotes(existsSync(path) ? await reader.text(path) : "", path, basename(path));
}

/** Only a lock that another writer holds is retried, so an error such as EACCES is thrown at once. */
async function acquireLock(path: string, onCompromised: (error: Error) => void): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  const target = existsSync(path) ? realpathSync(path) : path;
  const options = { stale: STALE_LOCK_MS, realpath: false, onCompromised };
  try {
    return await lockfile.lock(target, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    return lockfile.lock(target, { ...options, retries: LOCK_RETRIES });
  }
}

/** Changes the notes as they are on disk now, under a lock. The file is replaced whole, or not at all. */
export async function editNotes(reader: Reader, edit: (notes: Notes) => Promise<Notes>): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  const { path: target, legacy } = getLocation(reader.experiment);
  const path = reader.locate(target);
  let lockError: Error | undefined;
  try {
    const release = await acquireLock(path, (error) => {
      lockError = error;
    });
    try {
      const notes = await readNotes(reader);
      const edited = formatNotes(await edit(notes));
      if (lockError) throw lockError;
      if (edited === formatNotes(notes)) return;
      writeAtomically.sync(path, edited);
      if (legacy && !legacy.isShared) await rm(legacy.path, { force: true });
    } finally {
      if (!lockError) await release();
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isReadOnly = ["EACCES", "EPERM", "EROFS"].includes((error as NodeJS.ErrnoException).code ?? "");
    const reason = isReadOnly ? "its directory is not writable" : toDiagnostic(error).message;
    throw new InputError(
      `${basename(path)}: the note was not saved (${reason}).`,
      existsSync(path) ? { file: path } : {},
    );
  }
}
