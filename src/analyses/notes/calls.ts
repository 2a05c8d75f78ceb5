import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { convertRowsToMask, type Mask } from "../../core/collections/rows.ts";
import { compareNames } from "../../core/collections/sorting.ts";
import { InputError } from "../../core/errors.ts";
import { getLabelName } from "../../core/labels.ts";
import { WRONG } from "../../core/metrics/counts.ts";
import type { Metrics } from "../../core/metrics/metric.ts";
import { createComparison } from "../../core/query/build.ts";
import { createSetField, type Field } from "../../core/query/field.ts";
import { quoteQueryValue } from "../../core/query/syntax.ts";
import { type ExampleIdentity, findRows, getIdentities } from "../../data/identity.ts";
import { formatList, quoteValue } from "../../data/message-format.ts";
import type {
  AnalysisContext,
  HasCache,
  HasExperiment,
  HasQueries,
  HasSelection,
  HasStorage,
  QueryTerms,
} from "../context.ts";
import { getRowById } from "../examples.ts";
import { isShadowed } from "../query-symbol-table.ts";
import { computeCountMetrics } from "../scoring.ts";
import { findLabelCode, getCorrectableGold, getCorrections, getReviewedCode } from "./corrections.ts";
import { getNotesPath, getWatchedPaths } from "./file.ts";
import { cleanTags, type Note, type NoteEntry } from "./format.ts";
import { getNotesCache } from "./notes-cache.ts";

/** What is left out stays as it is, so that two windows can change different parts of one note. */
export interface NoteEdit {
  id: string;
  /** If given, it selects the example in place of `id`, which may be a row number from before a reload. */
  identity?: ExampleIdentity;
  /** A blank one withdraws the correction. */
  label?: string;
  addTags?: string[];
  removeTags?: string[];
  note?: string;
  /** Text to add after the saved note. */
  appendNote?: string;
}

export interface Review {
  /** Absent where labels cannot be corrected. `gold` is the data file's, and `reviewed` the user's. */
  labels?: { all: readonly string[]; gold: string; reviewed?: string };
  tags: { tag: string; query: string }[];
  note?: string;
  /** The tags of all examples, to choose from. */
  knownTags: string[];
}

export interface TagCount {
  tag: string;
  query: string;
  examples: number;
  wrong: number;
}

interface DetachedNote extends Note {
  /** Absent if the example had no id. */
  id?: string;
  /** In the notes file, from 1. */
  line?: number;
}

const MAX_LISTED_DETACHED = 200;

/** Within the filter. */
export interface NoteSummary {
  /** In descending order of example count. */
  tags: TagCount[];
  /** Examples with a written note. */
  noted: number;
  /** The number of notes whose example no longer exists, ignoring the filter. */
  detachedCount: number;
  /** The first `MAX_LISTED_DETACHED` of them. */
  detached: DetachedNote[];
  file: string;
}

export interface CorrectedMetrics {
  /** Those within the filter. */
  corrections: number;
  /** Absent while there are none. */
  metrics?: { original: Metrics; corrected: Metrics };
}

function createTagQuery(context: HasQueries, tag: string): string {
  return isShadowed(context, "tag") ? `tag(${quoteQueryValue(tag)})` : createComparison("tag", tag);
}

async function parseCorrection(context: HasExperiment & HasSelection, row: number, rawLabel: string): Promise<Note> {
  if (rawLabel.trim() === "") return { label: undefined, was: undefined };
  const gold = await getCorrectableGold(context);
  if (!gold) throw new InputError(`The gold of ${context.task} cannot be corrected here. Tag the example instead.`);
  const caseInsensitiveMatches = gold.values.filter((label) => label.toLowerCase() === rawLabel.trim().toLowerCase());
  const label =
    gold.values[findLabelCode(gold, rawLabel.trim()) ?? -1] ??
    (caseInsensitiveMatches.length === 1 ? caseInsensitiveMatches[0] : undefined);
  if (label === undefined)
    throw new InputError(`Unknown label ${quoteValue(rawLabel)}. Labels: ${formatList(gold.values)}.`);
  return { label, was: getLabelName(gold.values, gold.codes[row]) };
}

async function findEditedRow(context: HasExperiment, { id, identity }: NoteEdit): Promise<number> {
  if (!identity) return getRowById(context, id);
  const [row] = await findRows(context.dataset.examples, [identity]);
  if (row < 0)
    throw new InputError(`The note was not saved, because its ${context.dataset.nouns.example} was removed.`);
  return row;
}

export const noteCalls = {
  /** For `overlayNotes` on another result of the same examples. */
  async exportNotes(context: HasExperiment & HasCache): Promise<NoteEntry[]> {
    return (await getNotesCache(context).readMigrated()).entries;
  },

  async overlayNotes(context: HasExperiment & HasCache & HasStorage, entries: NoteEntry[]): Promise<void> {
    await getNotesCache(context).overlay(entries);
    context.changed();
  },

  async review(context: AnalysisContext & HasQueries, { id }: { id: string }): Promise<Review> {
    const [{ entries }, notes, gold, row] = await Promise.all([
      getNotesCache(context).read(),
      getNotesCache(context).byRow(),
      getCorrectableGold(context),
      getRowById(context, id),
    ]);
    const note = notes.get(row) ?? {};
    return {
      labels: gold && {
        all: gold.values,
        gold: getLabelName(gold.values, gold.codes[row]),
        reviewed: gold.values[getReviewedCode(gold, row, note) ?? -1],
      },
      tags: cleanTags(note.tags).map((tag) => ({ tag, query: createTagQuery(context, tag) })),
      note: note.note,
      knownTags: cleanTags(entries.flatMap((entry) => entry.note.tags ?? [])),
    };
  },

  async exampleIdentity(context: HasExperiment, { id }: { id: string }): Promise<ExampleIdentity> {
    const [identity] = await getIdentities(context.dataset.examples, [await getRowById(context, id)]);
    return identity;
  },

  async canCorrect(context: HasExperiment & HasSelection): Promise<boolean> {
    return (await getCorrectableGold(context)) !== undefined;
  },

  /** Those of some examples whose label the user has corrected or kept, each with that label. */
  async reviewedLabels(context: AnalysisContext, { ids }: { ids: string[] }): Promise<[id: string, label: string][]> {
    const [notes, gold] = await Promise.all([getNotesCache(context).byRow(), getCorrectableGold(context)]);
    const requested = new Set(ids);
    const notedIds = await context.dataset.examples.ids([...notes.keys()]);
    return [...notes].flatMap(([row, note], index) => {
      const label = requested.has(notedIds[index]) ? gold?.values[getReviewedCode(gold, row, note) ?? -1] : undefined;
      return label === undefined ? [] : [[notedIds[index], label]];
    });
  },

  async saveNote(context: AnalysisContext & HasStorage, edit: NoteEdit): Promise<void> {
    const { label, addTags = [], removeTags, note, appendNote } = edit;
    const row = await findEditedRow(context, edit);
    const correction = label === undefined ? {} : await parseCorrection(context, row, label);
    const removed = cleanTags(removeTags);
    await getNotesCache(context).updateNote(row, (old) => {
      const tags = cleanTags([...(old.tags ?? []), ...addTags]).filter((tag) => !removed.includes(tag));
      const text = [note?.trim() ?? old.note, appendNote?.trim()].filter(Boolean).join(" ");
      return { ...old, ...correction, tags, note: text };
    });
    context.changed();
  },

  /** Reads the file again, since git or another window may have changed it, and returns the paths to watch. */
  async rereadNotes(context: HasExperiment & HasCache & HasStorage): Promise<string[]> {
    if (await getNotesCache(context).reread()) context.changed();
    return getWatchedPaths(context.reader.experiment);
  },

  /** Binds version 1 notes to their examples now, before a change to the data can move them. */
  async migrateNotes(context: HasExperiment & HasCache & HasStorage): Promise<void> {
    if (await getNotesCache(context).migrate()) context.changed();
  },

  async noteSummary(context: AnalysisContext & HasQueries): Promise<NoteSummary> {
    const { dataset, reader, rows } = context;
    const { byRow: notes, detached } = await getNotesCache(context).resolve();
    const outcomeCodes = dataset.models.length > 0 ? context.outcomes.outcomeCodes : [];
    const selected = convertRowsToMask(rows, dataset.examples.count);
    const counts = new Map<string, TagCount>();
    let noted = 0;
    for (const [row, { tags, note }] of notes) {
      if (!selected[row]) continue;
      if (note) noted++;
      for (const tag of cleanTags(tags)) {
        const count = getOrInsertComputed(counts, tag, () => ({
          tag,
          query: createTagQuery(context, tag),
          examples: 0,
          wrong: 0,
        }));
        count.examples++;
        if (outcomeCodes[row] === WRONG) count.wrong++;
      }
    }
    const tags = [...counts.values()].sort(
      (first, second) => second.examples - first.examples || compareNames(first.tag, second.tag),
    );
    return {
      tags,
      noted,
      detachedCount: detached.length,
      detached: detached
        .slice(0, MAX_LISTED_DETACHED)
        .map(({ identity, note: { label, was, tags, note }, lineNumber }) => ({
          id: identity.id,
          line: lineNumber,
          label,
          was,
          tags,
          note,
        })),
      file: getNotesPath(reader.experiment),
    };
  },

  /** The metrics without and with the corrections, on the same examples. */
  async correctedMetrics(context: AnalysisContext): Promise<CorrectedMetrics> {
    const { rows, scope, dataset } = context;
    const selected = convertRowsToMask(rows, dataset.examples.count);
    const corrections = [...(await getCorrections(context)).keys()].filter((row) => selected[row]).length;
    if (corrections === 0 || dataset.models.length === 0) return { corrections };
    const computeMetrics = async (corrected: boolean): Promise<Metrics> =>
      computeCountMetrics((await context.within({ ...scope, filter: undefined, corrected })).outcomes, rows);
    return { corrections, metrics: { original: await computeMetrics(false), corrected: await computeMetrics(true) } };
  },
};

async function getTagField(context: HasExperiment & HasCache): Promise<Field> {
  const notes = await getNotesCache(context).byRow();
  const none: string[] = [];
  return createSetField(context.dataset.examples.count, (row) =>
    notes.has(row) ? cleanTags(notes.get(row)?.tags) : none,
  );
}

async function selectNotedRows(context: HasExperiment & HasCache, test: (note: Note) => boolean): Promise<Mask> {
  const notes = [...(await getNotesCache(context).byRow())];
  return convertRowsToMask(
    notes.flatMap(([row, note]) => (test(note) ? [row] : [])),
    context.dataset.examples.count,
  );
}

export const noteTerms: QueryTerms = {
  fields: { tag: getTagField },
  // A column named "tag" shadows the field, but not this.
  functions: {
    tag: (context, tag) => selectNotedRows(context, ({ tags }) => cleanTags(tags).includes(tag.normalize())),
  },
  flags: {
    noted: (context) => selectNotedRows(context, ({ note }) => Boolean(note)),
    corrected: async (context) =>
      convertRowsToMask([...(await getCorrections(context)).keys()], context.dataset.examples.count),
  },
};
