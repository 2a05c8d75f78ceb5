import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { convertRowsToMask, filterRowsByMask, type Mask, type Rows } from "../../core/collections/rows.ts";
import { InputError } from "../../core/errors.ts";
import type { Labelling } from "../../tasks/task.ts";
import type { HasExperiment, HasSelection, QueryTerms } from "../context.ts";
import { getRowById, SNIPPET_LENGTH } from "../examples.ts";
import { rankSuspects, type SuspectRanking } from "./ranking.ts";

export interface Suspect {
  id: string;
  gold: string;
  suggested: string;
  /** Confident learning flags it. */
  confident: boolean;
  /** How many models predict the suggested label. */
  agreeing: number;
}

export interface SuspectPage {
  /** How many are likely mislabelled. */
  total: number;
  start: number;
  suspects: (Suspect & { text: string })[];
}

interface SuspectAnalysis extends SuspectRanking {
  labelling: Labelling;
  /** Those that confident learning flags, or that two or more models all give the same other label. */
  likely: Mask;
}

const analysisCache = new WeakMap<Labelling, SuspectAnalysis>();

/** Uses the data file's labels, so that the list is stable while the user corrects them. */
async function getSuspectAnalysis(scoped: HasExperiment & HasSelection): Promise<SuspectAnalysis> {
  const { outcomes, getOutcomes, dataset, model, task } = await scoped.within({ model: scoped.scope.model });
  const { labelling } = outcomes;
  if (!labelling)
    throw new InputError(`Finding mislabelled examples requires one label per example; the task is "${task}".`);
  const others = dataset.models.flatMap((each) =>
    each === model ? [] : (getOutcomes(each.source.name).labelling ?? []),
  );
  if (!labelling.scores && others.length === 0) {
    throw new InputError("Finding mislabelled examples needs the model's scores, or a second model.");
  }
  return getOrInsertComputed(analysisCache, labelling, () => {
    const ranking = rankSuspects(labelling, others);
    const likely = ranking.confident.slice();
    if (others.length > 0) for (const row of ranking.rows) likely[row] |= Number(ranking.agreeing[row] > others.length);
    return { ...ranking, labelling, likely };
  });
}

function filterRows({ rows, dataset }: HasExperiment & HasSelection, ranked: Rows): Rows {
  return rows.length === dataset.examples.count
    ? ranked
    : filterRowsByMask(ranked, convertRowsToMask(rows, dataset.examples.count));
}

async function describeSuspects({ dataset }: HasExperiment, analysis: SuspectAnalysis, rows: Rows): Promise<Suspect[]> {
  const { labelling, suggested, confident, agreeing } = analysis;
  const ids = await dataset.examples.ids(rows);
  return ids.map((id, index) => {
    const row = rows[index];
    return {
      id,
      gold: labelling.labels[labelling.gold[row]],
      suggested: labelling.labels[suggested[row]],
      confident: confident[row] === 1,
      agreeing: agreeing[row],
    };
  });
}

export const suspectCalls = {
  /** The output of `offdiag suspects`: every example whose best-scoring label is not its gold. */
  async suspects(context: HasExperiment & HasSelection): Promise<{ likely: number; suspects: Suspect[] }> {
    const analysis = await getSuspectAnalysis(context);
    const rows = filterRows(context, analysis.rows);
    return {
      likely: filterRowsByMask(rows, analysis.likely).length,
      suspects: await describeSuspects(context, analysis, rows),
    };
  },

  async likelySuspects(
    context: HasExperiment & HasSelection,
    { start, count }: { start: number; count: number },
  ): Promise<SuspectPage> {
    const analysis = await getSuspectAnalysis(context);
    const likely = filterRowsByMask(filterRows(context, analysis.rows), analysis.likely);
    const rows = likely.slice(start, start + count);
    const [suspects, texts] = await Promise.all([
      describeSuspects(context, analysis, rows),
      context.dataset.examples.texts(rows, { limit: SNIPPET_LENGTH }),
    ]);
    return { total: likely.length, start, suspects: suspects.map((each, index) => ({ ...each, text: texts[index] })) };
  },

  /** The example with `id` and its index in `likelySuspects`, or null if it is not listed there. */
  async findLikelySuspect(
    context: HasExperiment & HasSelection,
    { id }: { id: string },
  ): Promise<{ index: number; suspect: Suspect } | null> {
    const [analysis, row] = await Promise.all([getSuspectAnalysis(context), getRowById(context, id)]);
    const likely = filterRowsByMask(filterRows(context, analysis.rows), analysis.likely);
    const index = likely.indexOf(row);
    return index < 0
      ? null
      : { index, suspect: (await describeSuspects(context, analysis, likely.slice(index, index + 1)))[0] };
  },
};

export const suspectTerms: QueryTerms = {
  flags: { suspect: async (context) => (await getSuspectAnalysis(context)).likely },
};
