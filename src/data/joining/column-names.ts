import type { Experiment } from "../types.ts";

/** The names that give a column its role. The earliest listed wins. */
export const roleNames = {
  id: ["custom_id", "doc_id", "eid", "qid", "id", "idx"],
  text: ["text", "sentence", "question", "content", "body", "input"],
  time: ["time", "date", "timestamp", "year"],
  gold: ["gold", "y_true", "true_label", "actual", "target", "obs", "label_ids", "ner_tags", "label", "labels"],
  prediction: ["prediction", "predictions", "pred", "y_pred", "predicted", "predicted_label", "prediction_label"],
  scores: [
    ...["probabilities", "probs", "scores", "logits", "cats", "probability", "prediction_score", "score"],
    ...[
      "pred_proba",
      "pred_prob",
      "pred_probs",
      "pred_score",
      "y_proba",
      "y_prob",
      "y_score",
      "proba",
      "prob",
      "logit",
    ],
  ],
} satisfies Record<string, string[]>;

/** The prefixes of a label in the name of its score column. */
export const scorePrefixes = ["prob_", "proba_", "prediction_score_", "score_", "pred_proba_", "pred_prob_", "logit_"];

const allNames = new Set([...Object.values(roleNames).flat(), "feature"]);

/** Names match in any case, and a space equals an underscore. */
export function toColumnKey(name: string): string {
  return name.trim().normalize("NFC").toLowerCase().replace(/\s/g, "_");
}

/** A wide table is searched once for each of its columns, so its header is indexed. */
const headerIndexes = new WeakMap<readonly string[], Map<string, string[]>>();
const MIN_INDEXED_COLUMNS = 100;

function indexByKey(columns: readonly string[]): Map<string, string[]> {
  const index = headerIndexes.get(columns) ?? Map.groupBy(columns, toColumnKey);
  if (columns.length >= MIN_INDEXED_COLUMNS) headerIndexes.set(columns, index);
  return index;
}

/** The column that has the earliest of `names`. `columns` must not change afterwards. */
export function findColumn(columns: readonly string[], names: readonly string[]): string | undefined {
  const index = indexByKey(columns);
  for (const name of names) {
    const sameKeyColumns = index.get(toColumnKey(name));
    const match = sameKeyColumns?.includes(name) ? name : sameKeyColumns?.[0];
    if (match !== undefined) return match;
  }
  return undefined;
}

export function isScoreName(name: string): boolean {
  const key = toColumnKey(name);
  return roleNames.scores.includes(key) || scorePrefixes.some((prefix) => key.startsWith(prefix));
}

/** Whether a column is one of several models' predictions: `pred_svm`. */
export function isModelName(name: string): boolean {
  return /^pred_./.test(toColumnKey(name)) && !isScoreName(name);
}

/** Whether a field is a name that we know, or that the experiment gives, and so a sign of a header. */
export function isKnownName(name: string, configuredKeys: readonly string[]): boolean {
  const key = toColumnKey(name);
  return (
    allNames.has(key) ||
    configuredKeys.includes(key) ||
    (!/[,;|\s]/.test(name.trim()) && (isScoreName(key) || isModelName(key)))
  );
}

/** The keys of the columns that an experiment names for a role whose cells are text. */
export function listConfiguredColumnKeys({ settings, models }: Experiment): string[] {
  const names = [settings, ...models].flatMap(({ columns }) => Object.values({ ...columns, scores: [] }).flat());
  return [...new Set(names.filter((name) => name !== undefined).map(toColumnKey))];
}
