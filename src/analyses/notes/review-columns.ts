import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { AnalysisContext } from "../context.ts";
import { getCorrections } from "./corrections.ts";
import { cleanTags } from "./format.ts";
import { getNotesCache } from "./notes-cache.ts";

/** One part of the user's notes, as a column of the table and its exports. */
export interface ReviewColumn {
  name: "corrected_label" | "tags" | "note";
  /** By row; a row without this part is absent. */
  values: ReadonlyMap<number, string | string[]>;
}

const columnCache = new WeakMap<object, Promise<ReviewColumn[]>>();

/** The corrected label, the tags and the note. The result is the same object until the notes change. */
export async function getReviewColumns(context: AnalysisContext): Promise<ReviewColumn[]> {
  const notes = await getNotesCache(context).byRow();
  return getOrInsertComputed(columnCache, notes, async (): Promise<ReviewColumn[]> => {
    const tags = new Map<number, string[]>();
    const texts = new Map<number, string>();
    for (const [row, note] of notes) {
      const rowTags = cleanTags(note.tags);
      if (rowTags.length > 0) tags.set(row, rowTags);
      if (note.note) texts.set(row, note.note);
    }
    return [
      { name: "corrected_label", values: await getCorrections(context) },
      { name: "tags", values: tags },
      { name: "note", values: texts },
    ];
  });
}

export function formatReviewCell({ values }: ReviewColumn, row: number): string {
  return [values.get(row) ?? []].flat().join(", ");
}
