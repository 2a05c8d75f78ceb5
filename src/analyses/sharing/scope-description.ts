import { isDeepStrictEqual } from "node:util";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import type { AnalysisContext } from "../context.ts";
import { getCorrections } from "../notes/corrections.ts";

/** One sentence for each reason why the metrics differ from those that the files give. Undefined if there is none. */
export async function describeScope(context: AnalysisContext): Promise<string | undefined> {
  const { dataset, rows, scope } = context;
  const sentences: string[] = [];
  if (scope.filter?.trim()) {
    const total = formatCountWithNoun(dataset.examples.count, dataset.nouns.example);
    sentences.push(`Filtered to ${formatCount(rows.length)} of ${total} by: ${scope.filter}.`);
  }

  const correctionCount = scope.corrected ? (await getCorrections(context)).size : 0;
  if (correctionCount > 0) {
    sentences.push(
      `Scored with ${formatCountWithNoun(correctionCount, "corrected label")} in place of the gold in the files.`,
    );
  }

  const thresholds = new Map(Object.entries(scope.thresholds ?? {}));
  const changedModels = dataset.models
    .map(({ source }) => source)
    .filter(
      ({ name, thresholds: saved = {} }) => !isDeepStrictEqual({ ...saved }, { ...(thresholds.get(name) ?? saved) }),
    )
    .map(({ name }) => name);
  if (changedModels.length > 0) sentences.push(`Scored with unsaved thresholds for ${changedModels.join(", ")}.`);
  return sentences.join(" ") || undefined;
}
