import type { FeatureData } from "../../core/features.ts";
import { tryStat } from "../files/paths.ts";
import { NPY_SIGNATURE } from "../formats/npy.ts";
import type { Examples, ModelSource, Reader } from "../types.ts";
import { isJsonObject, parseJson } from "../values/json.ts";
import { type AttributionSource, readAttributionArray, readAttributionTable } from "./attribution-files.ts";
import { resolveAttributions } from "./attributions.ts";
import { FeatureEntries } from "./entries.ts";
import { readFeatureArray, readFeatureTable } from "./feature-table.ts";
import { readFeatures } from "./features-file.ts";
import { type KnownLabels, readWeights } from "./weights.ts";

/** A model's features, attributions and weights, with rows in the examples' order. Without a features file, none fired. */
export async function readFeatureData(
  reader: Reader,
  source: ModelSource,
  examples: Examples,
  labels: KnownLabels,
): Promise<FeatureData> {
  const [featureData, weightsTable] = await Promise.all([
    readFeatureFile(reader, source, examples, labels),
    source.weights ? reader.table(source.weights) : undefined,
  ]);
  const { features, columnNames } = featureData;
  const attributionSource = source.contributions
    ? await readAttributionFile(reader, source.contributions, source, examples, labels, columnNames)
    : featureData.getAttributions;
  return {
    ...featureData,
    ...(attributionSource && {
      getAttributions: resolveAttributions(attributionSource, features, labels),
      method: source.method,
    }),
    ...(weightsTable && { weights: await readWeights(weightsTable, labels, features.names) }),
  };
}

/** "records" is JSON Lines with the key "features" or "contributions". JSON Lines of scalars only is a table. */
async function detectFormat(reader: Reader, path: string): Promise<"records" | "array" | "table"> {
  const head = (await reader.readHead(path)).trimStart();
  if (head.startsWith("{")) {
    const record = parseJson(head.split("\n", 1)[0]);
    const isFlat =
      isJsonObject(record) &&
      !("features" in record || "contributions" in record) &&
      Object.values(record).every((value) => value === null || typeof value !== "object");
    return isFlat ? "table" : "records";
  }
  const isFile = tryStat(reader.locate(path))?.isFile();
  return isFile && (await reader.file(path).readSignature()).startsWith(NPY_SIGNATURE) ? "array" : "table";
}

async function readFeatureFile(
  reader: Reader,
  source: ModelSource,
  examples: Examples,
  labels: KnownLabels,
): Promise<FeatureData> {
  const path = source.features;
  if (!path) {
    const emptyOffsets = new Uint32Array(examples.count);
    return { features: new FeatureEntries().buildMatrix(emptyOffsets, emptyOffsets), sources: new Map() };
  }
  const format = await detectFormat(reader, path);
  if (format === "records") return readFeatures(reader, path, source, examples, labels);
  return format === "array"
    ? readFeatureArray(reader, path, examples)
    : readFeatureTable(reader, path, source, examples);
}

async function readAttributionFile(
  reader: Reader,
  path: string,
  source: ModelSource,
  examples: Examples,
  labels: KnownLabels,
  columnNames: readonly string[] | undefined,
): Promise<AttributionSource> {
  const format = await detectFormat(reader, path);
  if (format === "array") return readAttributionArray(reader, path, examples.count, columnNames, labels.names);
  if (format === "table") return readAttributionTable(reader, path, source, examples);
  const { getAttributions } = await readFeatures(reader, path, source, examples, labels);
  if (!getAttributions) throw reader.file(path).createInputError('no line has "contributions".');
  return getAttributions;
}
