import type { CacheTable } from "../../core/collections/memoization.ts";
import type { Field } from "../../core/query/field.ts";
import type { HasCache, HasExperiment, HasJobs } from "../context.ts";
import type { TextIndex } from "./text-index.ts";

const textIndexCache: CacheTable<undefined, Promise<TextIndex>> = {};

export function getTextIndex(context: HasExperiment & HasCache & HasJobs): Promise<TextIndex> {
  return context.getOrCompute(textIndexCache, undefined, async ({ dataset, progress, runJob }) => {
    progress({ message: "Reading the texts" });
    return runJob("indexTexts", await dataset.examples.packedTexts());
  });
}

/** The query term `length`: the characters in each text. */
export async function getLengthField(context: HasExperiment & HasCache & HasJobs): Promise<Field> {
  return { kind: "number", numbers: (await getTextIndex(context)).lengths };
}
