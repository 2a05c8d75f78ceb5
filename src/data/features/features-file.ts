import { type FeatureData, type FeatureMatrix, findColumnName } from "../../core/features.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import { resolveAllowedPath } from "../files/paths.ts";
import { createJsonLineError } from "../formats/json.ts";
import { findColumn, roleNames } from "../joining/column-names.ts";
import { IdIndex } from "../joining/id-matching.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun, quoteValue } from "../message-format.ts";
import type { Examples, ModelSource, Reader } from "../types.ts";
import { exceedsDepth, isJsonObject, type Json, parseJson } from "../values/json.ts";
import { type AttributionSource, parseInlineAttributions } from "./attribution-files.ts";
import { FeatureEntries } from "./entries.ts";
import type { KnownLabels } from "./weights.ts";

/** The usual start of a line: plain values, and then the features. */
const beforeFeatures = /^\s*\{(?:\s*"[^"\\]*"\s*:\s*(?:"[^"\\]*"|[\w.+-]+)\s*,){0,20}?\s*"features"\s*:\s*(?=\{)/;

/** JSON Lines of `features`, `contributions` and `sources`, joined to the examples by id or else in order. */
export async function readFeatures(
  reader: Reader,
  path: string,
  source: ModelSource,
  examples: Examples,
  labels: KnownLabels,
): Promise<FeatureData> {
  const file = reader.file(path);
  const exampleIndex = new IdIndex(await examples.ids());
  const idNames = [source.columns?.id ?? [], reader.experiment.settings.columns?.id ?? [], "id", roleNames.id].flat();
  const entries = new FeatureEntries();
  const [starts, ends, lines] = [0, 1, 2].map(() => new Uint32Array(examples.count));
  const contributions = new Map<number, string>();
  const sources = new Map<string, SourceLocation>();
  let idKey: string | undefined;
  let firstLine = "";
  let count = 0;
  let unmatchedId: string | undefined;

  await file.forEachLine((text, line) => {
    if (!text.trim()) return;
    const start = entries.count;
    const opening = beforeFeatures.exec(text)?.[0].length ?? -1;
    const rest = opening < 0 ? undefined : entries.scanObject(text.slice(opening));
    const record = parseJson(rest === undefined ? text : `${text.slice(0, opening)}{}${rest}`);
    if (record === undefined) throw createJsonLineError(file, text, line);
    const location = { line, excerpt: text };
    if (exceedsDepth(record, limits.nesting))
      throw file.createInputError(`it nests deeper than the limit of ${limits.nesting}.`, location);
    if (!isJsonObject(record) || !("features" in record || "contributions" in record)) {
      throw file.createInputError(
        'each line needs "features", as in {"id": "q1", "features": {"word=far": 1}}.',
        location,
      );
    }
    if (record.features) entries.addJson(record.features);
    firstLine ||= text;
    if (count++ === 0) idKey = findColumn(Object.keys(record), idNames);
    const id = idKey && String(record[idKey]).trim();
    const row = id === undefined ? count - 1 : exampleIndex.findRow(id);
    if (row < 0 || row >= examples.count) {
      unmatchedId ??= id;
      return;
    }
    if (lines[row])
      throw file.createInputError(`duplicate id ${quoteValue(id ?? "")}, which line ${lines[row]} also has.`, location);
    lines[row] = line;
    starts[row] = start;
    ends[row] = entries.count;
    if (record.contributions) contributions.set(row, JSON.stringify(record.contributions));
    if (isJsonObject(record.sources)) addSources(sources, record.sources, reader.experiment.directory);
  });

  if (count === 0) throw file.createInputError("the file is empty.");
  if (!idKey && count !== examples.count)
    throw file.createInputError(`it has ${count} lines and no ids, but there are ${examples.count} examples.`);
  const missingCount = lines.reduce((sum, line) => sum + Number(line === 0), 0);
  if (missingCount === examples.count)
    throw file.createInputError(`it shares no id with the examples: its first is ${quoteValue(unmatchedId ?? "")}.`);
  if (missingCount > 0)
    reader.warn(
      file.createInputError(`it has no line for ${formatCountWithNoun(missingCount, "example")}.`).diagnostic,
    );
  const getAttributions: AttributionSource = (row) =>
    parseInlineAttributions(JSON.parse(contributions.get(row) ?? "[]"), labels);
  const features = entries.buildMatrix(starts, ends);
  return {
    features,
    columnNames: inferColumnNames(firstLine, features),
    sources,
    ...(contributions.size > 0 && { getAttributions }),
  };
}

function addSources(sources: Map<string, SourceLocation>, rawValue: Record<string, Json>, directory: string): void {
  for (const name in rawValue) {
    const match = sources.has(name) ? null : /^(?![a-z]+:\/\/)(.+?)(?::(\d+))?(?::\d+)?$/.exec(String(rawValue[name]));
    if (match)
      sources.set(name, { file: resolveAllowedPath(directory, match[1], undefined), line: Number(match[2] ?? 1) });
  }
}

/** Returns the keys of the first line's features, if they are scalars and every feature in the file belongs to one. */
function inferColumnNames(firstLine: string, { names, tokens }: FeatureMatrix): string[] | undefined {
  const record = parseJson(firstLine);
  const features = isJsonObject(record) ? record.features : undefined;
  if (tokens || !isJsonObject(features) || Object.values(features).some((value) => value && typeof value === "object"))
    return undefined;
  const keys = new Set(Object.keys(features));
  // JavaScript sorts integer keys, so their order in the file is lost.
  if (keys.size === 0 || [...keys].some((key) => /^\d+$|=/.test(key))) return undefined;
  return names.every((name) => findColumnName(name, keys) !== undefined) ? [...keys] : undefined;
}
