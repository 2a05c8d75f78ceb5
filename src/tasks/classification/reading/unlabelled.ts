import { NO_LABEL } from "../../../core/labels.ts";
import { countRows, type LabelColumn, listDistinctLabels } from "../../../data/labelling/label-columns.ts";
import { formatCountWithNoun } from "../../../data/message-format.ts";
import type { Reader } from "../../../data/types.ts";
import { createLabelReader } from "../../../data/values/labels.ts";

/** What datasets and PyTorch put where there is no gold. */
const placeholders = ["-1", "-100"];
/** What R, Python, SQL and spreadsheets print for a missing value. */
const missingWords = /^(NA|<NA>|#?N\/A|None|null|NULL|nan|NaN)$/;

/** Clears the gold values that mean "no gold". `modelLabels` are the labels that some model predicts or scores. */
export async function clearUnlabelled(
  gold: LabelColumn,
  modelLabels: ReadonlySet<string>,
  reader: Reader,
): Promise<void> {
  const { settings } = reader.experiment;
  const cleared =
    settings.unlabelled?.map(String).map(createLabelReader(settings)) ??
    (await inferUnlabelledValues(gold, modelLabels, reader));
  gold.labels = gold.labels.map((label) =>
    cleared.includes(label as string) && typeof label === "string" ? NO_LABEL : label,
  );
}

async function inferUnlabelledValues(
  gold: LabelColumn,
  modelLabels: ReadonlySet<string>,
  reader: Reader,
): Promise<string[]> {
  const labels = listDistinctLabels(gold);
  const classes = labels
    .filter((label) => label !== "-100")
    .sort()
    .join();
  const names = reader.experiment.settings.labels?.map(String) ?? [];
  const unlabelledValues = placeholders.filter((value) => {
    const isInScale = labels.some((label) => Number(label) < 0 && !placeholders.includes(label));
    const isUnusedByModels = labels.includes(value) && !modelLabels.has(value) && !names.includes(value);
    return isUnusedByModels && !(value === "-1" && (classes === "-1,1" || isInScale));
  });
  const missingWord = labels.find(
    (label) => missingWords.test(label) && !modelLabels.has(label) && !names.includes(label),
  );
  if (missingWord !== undefined && modelLabels.size > 0) {
    const row = gold.codes.indexOf(gold.labels.indexOf(missingWord));
    const reason = `the gold has "${missingWord}" but no model predicts it, so it could be a class or mean "no gold". In an experiment file, set "unlabelled": ["${missingWord}"], or [] if it is a class.`;
    throw await gold.table.createInputError(row, reason, { kind: "unlabelled", value: missingWord });
  }
  if (unlabelledValues.includes("-1") && classes === "-1,0,1") {
    const row = gold.codes.indexOf(gold.labels.indexOf("-1"));
    const message =
      'the gold has -1, 0 and 1 but no model predicts -1, which could be a class or mean "no gold". In an experiment file, set "unlabelled": [-1], or [] if it is a class.';
    throw await gold.table.createInputError(row, message, { kind: "unlabelled", value: "-1" });
  }
  for (const value of unlabelledValues) {
    const count = formatCountWithNoun(
      countRows(gold, (index) => gold.labels[index] === value),
      "example",
    );
    const message = `${gold.table.name}: a gold of "${value}" is taken to mean unlabelled, which leaves ${count} unscored. If it is a class, set "unlabelled": [] in an experiment file.`;
    reader.warn({ message, file: gold.table.file });
  }
  return unlabelledValues;
}
