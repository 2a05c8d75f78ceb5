// The directory that `save_to_disk` of Hugging Face Datasets writes.
import { join } from "node:path";
import type { Listing } from "../files/paths.ts";
import { formatList, quoteValue } from "../message-format.ts";
import { isJsonObject, type Json, parseJson } from "../values/json.ts";
import type { Part } from "./part.ts";
import type { TableContext } from "./table-context.ts";

export function isSavedDataset({ files }: Listing): boolean {
  return files.includes("dataset_dict.json") || (files.includes("state.json") && files.includes("dataset_info.json"));
}

/** The shards that `state.json` lists. Other `.arrow` files in the directory are caches of `map` and `filter`. */
export async function listDatasetParts(listing: Listing, name: string, context: TableContext): Promise<Part[]> {
  const getFile = (path: string) => context.openFile(join(listing.directory, path));
  async function readList(path: string, key: string): Promise<Json[]> {
    const document = parseJson(await getFile(path).text());
    const list = isJsonObject(document) && document[key];
    if (!Array.isArray(list) || list.length === 0)
      throw getFile(path).createInputError(`expected a non-empty list "${key}".`);
    return list;
  }
  function checkExists(path: string, manifest: string): string {
    if (listing.files.includes(path)) return path;
    throw getFile(manifest).createInputError(`it needs ${quoteValue(path)}, which is not in the directory.`);
  }

  let prefix = "";
  if (listing.files.includes("dataset_dict.json")) {
    const splits = (await readList("dataset_dict.json", "splits")).map(String);
    if (splits.length > 1) {
      const example = `${name}/${splits.includes("test") ? "test" : splits.at(-1)}`;
      throw getFile("dataset_dict.json").createInputError(
        `the dataset has the splits ${formatList(splits)}. Open the directory of one, such as ${quoteValue(example)}.`,
      );
    }
    prefix = `${splits[0]}/`;
  }
  const state = checkExists(`${prefix}state.json`, "dataset_dict.json");
  return (await readList(state, "_data_files")).map((shard) => ({
    path: checkExists(prefix + (isJsonObject(shard) ? shard.filename : shard), state),
    partition: [],
  }));
}
