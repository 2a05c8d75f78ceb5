import type { FeatureData } from "../../core/features.ts";
import { getLabelName } from "../../core/labels.ts";
import { getDefaultContrastMode, resolveContrast } from "../../core/metrics/contrast.ts";
import type { Tagging } from "../../tasks/task.ts";
import { blameCalls } from "../blame/calls.ts";
import type { HasSelection } from "../context.ts";
import type { ExampleDetail } from "../examples.ts";
import { getEntryIndexes } from "../explanation/contributions.ts";
import {
  type Explanation,
  type ExplanationRequest,
  explainEntries,
  explainExample,
} from "../explanation/explanation.ts";
import type { RecordedEntry, ReplyRecorder } from "./reply-recorder.ts";

/** The replies that opening one example needs. They are computed lazily, so the caller can stop at its size limit. */
export async function* recordExample(recorder: ReplyRecorder, example: ExampleDetail): AsyncIterable<RecordedEntry> {
  const { context } = recorder;
  const { recorded, models } = context.dataset;
  const { row, id } = example;
  yield recorder.createEntry("example", { id }, () => example);
  for (const name of recorded.example) yield recorder.createTaskEntry(name, { row });
  const loadFeatures = models.length > 0 ? context.model.loadFeatureData : undefined;
  if (!loadFeatures) return;

  const { tagging } = context.outcomes;
  if (tagging) {
    yield* recordTokenExplanations(recorder, loadFeatures, tagging, row);
  } else {
    const toward = getDefaultContrastMode(context.model.source.centroid !== undefined);
    const request = { row, ...resolveContrast(toward, example, rankLabels(context, row)) };
    yield recorder.createEntry("explanation", request, async () =>
      keepRequestedLabels(await explainExample(context, request), request),
    );
  }
  yield recorder.createEntry("featureSites", { row }, () => blameCalls.featureSites(context, { row }));
}

/** Reads the sentence's features once for all tokens. A token's panel marks no words, so the text is not read. */
async function* recordTokenExplanations(
  recorder: ReplyRecorder,
  loadFeatures: () => Promise<FeatureData>,
  { labels, offsets, gold, predicted }: Tagging,
  row: number,
): AsyncIterable<RecordedEntry> {
  let entriesByToken: Map<number | undefined, number[]> | undefined;
  for (let token = 0; token < offsets[row + 1] - offsets[row]; token++) {
    const [label, goldLabel] = [predicted, gold].map((tags) => getLabelName(labels, tags[offsets[row] + token]));
    const request = { row, token, label, against: goldLabel === label ? undefined : goldLabel };
    yield recorder.createEntry("explanation", request, async () => {
      const featureData = await loadFeatures();
      const { features } = featureData;
      entriesByToken ??= Map.groupBy(getEntryIndexes(features, row), (entry) => features.tokens?.[entry]);
      const entries = entriesByToken.get(features.tokens ? token : undefined) ?? [];
      const { attributions: _, ...explanation } = explainEntries(featureData, entries, request);
      return keepRequestedLabels({ ...explanation, words: [], maxWeightMagnitude: 0 }, request);
    });
  }
}

/** A report has weights for the labels of `request` alone. The others may occur only outside its selection. */
function keepRequestedLabels(explanation: Explanation, { label, against }: ExplanationRequest): Explanation {
  return { ...explanation, labels: explanation.labels.filter((name) => name === label || name === against) };
}

function rankLabels({ outcomes: { labelling } }: HasSelection, row: number): string[] {
  const getScore = (label: number): number => labelling?.scores?.columns[label]?.[row] ?? Number.NaN;
  const labels = labelling?.labels ?? [];
  return [...labels.keys()]
    .filter((label) => Number.isFinite(getScore(label)))
    .sort((first, second) => getScore(second) - getScore(first))
    .map((label) => labels[label]);
}
