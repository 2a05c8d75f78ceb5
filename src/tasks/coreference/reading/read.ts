import { InputError } from "../../../core/errors.ts";
import type { Roles } from "../../../core/roles.ts";
import type { DataFile } from "../../../data/files/data-file.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { ModelSource, Reader } from "../../../data/types.ts";
import { getStem } from "../../../paths.ts";
import { type Document, getSpanText, getWordLine } from "../documents.ts";
import type { CoreferenceSettings } from "../settings.ts";
import { readConll2012 } from "./conll-2012.ts";
import { readCorefUd } from "./corefud.ts";
import { checkMentions, type DocumentFile, getDocumentNames, pairDocuments } from "./pairing.ts";
import { detectFormat } from "./recognise.ts";
import { findKey, type JsonRecord, parseDocuments, type RoleKeys, readRecords } from "./records.ts";

const PREDICTED_CLUSTERS_KEY = "predicted_clusters";
const defaultKeys: RoleKeys = {
  id: ["doc_key", "doc_id", "id"],
  text: ["sentences", "tokens"],
  clusters: ["clusters"],
};

/** The gold documents. */
export interface Corpus {
  file: DataFile;
  names: readonly string[];
  documents: readonly Document[];
  keepsSingletons: boolean;
}

/** A model's documents, in the corpus's order. */
export interface Response {
  source: ModelSource;
  file: DataFile;
  documents: readonly (Document | undefined)[];
}

function resolveKeys(
  configuredKeys: string | string[] | undefined,
  fallbackKeys: readonly string[],
): readonly string[] {
  return configuredKeys === undefined ? fallbackKeys : [configuredKeys].flat();
}

function readCachedRecords(reader: Reader, path: string): Promise<JsonRecord[]> {
  return reader.getOrCompute("coreference records", [path], () => readRecords(reader, path));
}

async function readDocumentFile(
  reader: Reader,
  path: string,
  keys: RoleKeys,
  isResponse: boolean,
): Promise<DocumentFile> {
  const file = reader.file(path);
  const format = detectFormat(await file.readHead());
  const documents =
    format === "json"
      ? parseDocuments(file, await readCachedRecords(reader, path), keys, isResponse)
      : await reader.getOrCompute("coreference", [path], () =>
          (format === "conllu" ? readCorefUd : readConll2012)(file),
        );
  if (documents.length === 0) throw file.createInputError("the file contains no documents.");
  return { file, documents };
}

/** Returns the experiment's models, preceded by the one in the examples file unless the experiment sets `models`. */
async function getModelSources(reader: Reader): Promise<readonly ModelSource[]> {
  const { settings, models, file } = reader.experiment;
  const { examples, columns } = settings;
  if ((file && settings.models) || detectFormat(await reader.readHead(examples)) !== "json") return models;
  if (!columns?.prediction && !findKey(await readCachedRecords(reader, examples), [PREDICTED_CLUSTERS_KEY]))
    return models;
  const name = file ? getStem(examples) : reader.experiment.name;
  return [{ name, predictions: examples, columns: { prediction: columns?.prediction } }, ...models];
}

function reportDuplicateMentions(reader: Reader, { file, documents }: DocumentFile): void {
  for (const document of documents) {
    const seen = new Set<string>();
    const duplicate = document.mentions.find(({ key }) => seen.size === seen.add(key).size);
    if (!duplicate) continue;
    const reason = `the mention ${quoteValue(getSpanText(document, duplicate))} occurs twice. Such a mention counts once, in the entity that comes first.`;
    reader.warn(file.createInputError(reason, { line: getWordLine(document, duplicate.first) }).diagnostic);
    return;
  }
}

export async function readCorpus(reader: Reader): Promise<{ corpus: Corpus; responses: Response[]; roles: Roles }> {
  const { examples, columns, singletons = true }: CoreferenceSettings = reader.experiment.settings;
  const keys: RoleKeys = {
    id: resolveKeys(columns?.id, defaultKeys.id),
    text: resolveKeys(columns?.text, defaultKeys.text),
    clusters: resolveKeys(columns?.gold, defaultKeys.clusters),
  };
  const key = await readDocumentFile(reader, examples, keys, false);
  const names = getDocumentNames(key);
  for (const document of key.documents) {
    if (document.words.length === 0 && document.mentions.length > 0) {
      throw key.file.createInputError(`this document has no ${quoteValue(keys.text[0])}.`, { line: document.line });
    }
    checkMentions(key.file, document, document.words.length);
  }
  reportDuplicateMentions(reader, key);

  const responses: Response[] = [];
  for (const source of await getModelSources(reader)) {
    const { name, predictions } = source;
    if (!predictions) throw new InputError(`${name}: a coreference model needs a "predictions" file.`);
    const isGoldFile = reader.locate(predictions) === key.file.path;
    const clusters = resolveKeys(
      source.columns?.prediction,
      isGoldFile ? [PREDICTED_CLUSTERS_KEY] : [PREDICTED_CLUSTERS_KEY, ...keys.clusters],
    );
    const id = resolveKeys(source.columns?.id, keys.id);
    const response = await readDocumentFile(reader, predictions, { ...keys, id, clusters }, true);
    const documents = pairDocuments(key, response, reader);
    const missingNames = names.filter((_, row) => !documents[row]);
    if (missingNames.length > 0) {
      const reason = `the file lacks ${formatCountWithNoun(missingNames.length, "document")}, such as ${quoteValue(missingNames[0])}. Each is scored as having no mentions.`;
      reader.warn(response.file.createInputError(reason).diagnostic);
    }
    responses.push({ source, file: response.file, documents });
  }

  const roles: Roles = {
    examples: { file: examples, columns: [] },
    models: Object.fromEntries(
      responses.map(({ source }) => [source.name, { file: source.predictions ?? examples, columns: [] }]),
    ),
  };
  const corpus = { file: key.file, names, documents: key.documents, keepsSingletons: singletons };
  return { corpus, responses, roles };
}
