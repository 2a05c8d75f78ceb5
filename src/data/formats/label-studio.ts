import { InputError } from "../../core/errors.ts";
import type { DataFile } from "../files/data-file.ts";
import { findColumn, roleNames, toColumnKey } from "../joining/column-names.ts";
import { limits } from "../limits.ts";
import { formatList, quoteValue } from "../message-format.ts";
import { createFileParts, type TableParts } from "../tables/table.ts";
import {
  convertJsonToCell,
  getNestingDepth,
  isJsonObject,
  type Json,
  type JsonObject,
  parseJson,
} from "../values/json.ts";
import { RowBuilder } from "./row-builder.ts";

/** A control tag of the labelling configuration, such as `<Labels name="ner">` or `<Choices name="topic">`. */
interface Control {
  name: string;
  type: "labels" | "choices";
}

/** One way to take the gold: a control and, where annotators disagree, one of them. */
interface GoldSource {
  column: string;
  control: Control;
  annotator?: string;
}

export function isLabelStudioExport(head: string): boolean {
  return /^\s*\[\s*\{/.test(head) && /"result"\s*:\s*\[/.test(head) && /"from_name"\s*:/.test(head);
}

function getObjects(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

/** The annotations that were not skipped; only those marked as ground truth, if any is. */
function getAnnotations(task: JsonObject): JsonObject[] {
  const submitted = getObjects(task.annotations ?? task.completions).filter(({ was_cancelled }) => !was_cancelled);
  return submitted.some(({ ground_truth }) => ground_truth)
    ? submitted.filter(({ ground_truth }) => ground_truth)
    : submitted;
}

function getAnnotator({ completed_by: user }: JsonObject): string {
  return String((isJsonObject(user) ? user.id : user) ?? "unknown");
}

/** The spans or the choices that an annotation or a prediction has for `control`, in a canonical order. */
function getItems({ result }: JsonObject, control: Control): Json[] {
  const values = getObjects(result).flatMap(({ from_name, value }) =>
    from_name === control.name && isJsonObject(value) ? [value] : [],
  );
  const items = values.flatMap(({ start, end, text, [control.type]: labels }): Json[] => {
    if (!Array.isArray(labels)) return [];
    // Label Studio writes a line break in a span's text as a backslash and an "n".
    const covered = typeof text === "string" && !text.includes("\\n") ? text : null;
    return control.type === "choices" ? labels : labels.map((label) => ({ start, end, label, text: covered }));
  });
  return items.sort((left, right) => (JSON.stringify(left) < JSON.stringify(right) ? -1 : 1));
}

function findControls(records: readonly JsonObject[]): Control[] {
  const controls = new Map<string, Control>();
  for (const { from_name: name, type, value } of records.flatMap(({ result }) => getObjects(result))) {
    const isTextSpan = type === "labels" && isJsonObject(value) && Number.isInteger(value.start);
    if (typeof name === "string" && (isTextSpan || type === "choices")) controls.set(name, { name, type });
  }
  return [...controls.values()];
}

function listGoldSources(tasks: readonly JsonObject[], control: Control): GoldSource[] {
  const annotations = tasks.map(getAnnotations);
  const disagree = annotations.some(
    (ofTask) => new Set(ofTask.map((annotation) => JSON.stringify(getItems(annotation, control)))).size > 1,
  );
  if (!disagree) return [{ column: `annotations.${control.name}`, control }];
  const annotators = [...new Set(annotations.flat().map(getAnnotator))];
  return annotators.map((annotator) => ({ column: `annotations.${control.name}.${annotator}`, control, annotator }));
}

/** The source whose column is in `namedColumns`, or else the only one. */
function selectGoldSource(file: DataFile, sources: readonly GoldSource[], namedColumns: readonly string[]): GoldSource {
  const named = sources.find(({ column }) => namedColumns.includes(toColumnKey(column)));
  if (named) return named;
  if (sources.length === 1) return { ...sources[0], column: "gold" };
  const candidates = sources.map(({ column }) => column);
  const reason = `${file.name}: this Label Studio export has several controls, or annotators who disagree, so ${formatList(candidates)} could each be the gold.`;
  throw new InputError(`${reason} Select one with --gold, or as "gold" under "columns" in an experiment file.`, {
    reason,
    file: file.path,
    fix: { kind: "column", role: "gold", candidates },
    interpretations: sources.map(({ column, control, annotator }) => ({
      description: `${quoteValue(control.name)}${annotator === undefined ? "" : ` by annotator ${annotator}`} as the gold`,
      mapping: { columns: { gold: column } },
    })),
  });
}

/** The key of `data` that the spans lie in, where none is named "text". */
function findTextKey(tasks: readonly JsonObject[], control: Control): string | undefined {
  for (const task of tasks) {
    const [span] = [...getAnnotations(task), ...getObjects(task.predictions)].flatMap((each) =>
      getItems(each, control),
    );
    const covered = isJsonObject(span) ? span.text : undefined;
    if (typeof covered !== "string" || !isJsonObject(task.data)) continue;
    const keys = Object.entries(task.data).flatMap(([key, value]) => (String(value).includes(covered) ? [key] : []));
    return keys.includes("text") ? "text" : keys[0];
  }
  return undefined;
}

/**
 * Label Studio's JSON export as a table of `id`, the task's data, `gold` and a prediction column per model version.
 * Undefined for other JSON, and for an export with neither text spans nor choices.
 */
export async function readLabelStudio(
  file: DataFile,
  namedColumns: readonly string[],
): Promise<TableParts | undefined> {
  const text = await file.text();
  const tasks = getNestingDepth(text) > limits.nesting ? [] : getObjects(parseJson(text));
  const predictions = tasks.flatMap((task) => getObjects(task.predictions));
  const [annotated, predicted] = [tasks.flatMap(getAnnotations), predictions].map(findControls);
  // A model may write its one control under another name than the annotators' one control has.
  const areEquivalent = annotated.length === 1 && predicted.length === 1 && annotated[0].type === predicted[0].type;
  const controls = predicted.length === 0 || areEquivalent ? annotated : predicted;
  // An experiment that names a path into the JSON reads the file as plain records.
  const namesPath = namedColumns.some((name) => /^(annotations|completions|predictions)\.-?\d+\./.test(name));
  if (controls.length === 0 || namesPath || !tasks.every(({ data }) => isJsonObject(data))) return undefined;
  const sources = controls.flatMap((control) => listGoldSources(tasks, control));
  const { column: goldColumn, control, annotator } = selectGoldSource(file, sources, namedColumns);

  const getVersion = ({ model_version }: JsonObject): string => String(model_version ?? "model");
  // A task with one prediction is one model's, whichever version made it.
  const hasVersions = tasks.some((task) => new Set(getObjects(task.predictions).map(getVersion)).size > 1);
  const predictedControl = areEquivalent ? predicted[0] : control;
  if (annotated.length > 0 && !annotated.some(({ name }) => name === control.name)) {
    const reason = `no annotation has the predictions' control ${quoteValue(control.name)}. They have ${formatList(annotated.map(({ name }) => name))}. Give both the same "from_name".`;
    throw new InputError(`${file.name}: ${reason}`, { file: file.path });
  }
  const isSingleChoice =
    control.type === "choices" &&
    tasks.flatMap(getAnnotations).every((each) => getItems(each, control).length < 2) &&
    predictions.every((each) => getItems(each, predictedControl).length < 2);
  const toCell = (items: Json[]): string | number | null => convertJsonToCell(isSingleChoice ? items[0] : items);
  const textKey = findTextKey(tasks, control);
  const roleKeys = [...roleNames.id, ...roleNames.gold, ...roleNames.prediction, ...(textKey ? roleNames.text : [])];
  const kinds = new Map<string, undefined>();
  const rows = new RowBuilder(file.name);
  for (const task of tasks) {
    rows.startRow(0);
    if (task.id !== undefined) rows.set("id", convertJsonToCell(task.id));
    for (const [key, value] of Object.entries(task.data as JsonObject)) {
      const hasRoleName = key !== textKey && findColumn([key], roleKeys) !== undefined;
      if (hasRoleName) kinds.set(`data.${key}`, undefined);
      rows.set(key === textKey ? "text" : hasRoleName ? `data.${key}` : key, convertJsonToCell(value));
    }
    const gold = getAnnotations(task).findLast((each) => annotator === undefined || getAnnotator(each) === annotator);
    if (gold) rows.set(goldColumn, toCell(getItems(gold, control)));
    for (const prediction of getObjects(task.predictions))
      rows.set(
        hasVersions ? `pred_${getVersion(prediction)}` : "prediction",
        toCell(getItems(prediction, predictedControl)),
      );
  }
  const others = [...new Set([...annotated, ...predicted].map(({ name }) => name))].filter(
    (name) => name !== control.name && name !== predictedControl.name,
  );
  const message = `${file.name}: only the results of the control ${quoteValue(control.name)} are read, and not those of ${formatList(others)}.`;
  const warnings = others.length > 0 && goldColumn === "gold" ? [{ message, file: file.path }] : [];
  return { ...createFileParts(file), ...rows.finish(), kinds, warnings };
}
