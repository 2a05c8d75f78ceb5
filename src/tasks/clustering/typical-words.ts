import type { Rows } from "../../core/collections/rows.ts";
import type { Categories } from "../../core/query/field.ts";
import { computeTfIdf, groupWords, type WordCounts } from "../../data/corpus/counts.ts";
import { toContentWord } from "../../data/corpus/stop-words.ts";

const WORDS_PER_CLUSTER = 8;
/** Excludes numbers and long encoded strings, which are uninformative. */
const READABLE_WORD = /^(?=.{1,30}$).*\p{L}/u;

/** By cluster, the words whose mean TF-IDF among its `rows` most exceeds their mean over all documents. */
export function findTypicalWords(words: WordCounts, clusters: Categories, rows: Rows): string[][] {
  const counts = groupWords(words, (word) => (READABLE_WORD.test(word) ? toContentWord(word) : undefined));
  const vocabularySize = counts.keys.length;
  const { offsets, codes, values } = computeTfIdf(counts, vocabularySize);
  const overallMeans = new Float64Array(vocabularySize);
  for (let entry = 0; entry < codes.length; entry++)
    overallMeans[codes[entry]] += values[entry] / clusters.codes.length;
  const rowsByCluster = clusters.values.map((): number[] => []);
  for (const row of rows) rowsByCluster[clusters.codes[row]]?.push(row);

  const means = new Float64Array(vocabularySize);
  return rowsByCluster.map((clusterRows) => {
    const seenCodes: number[] = [];
    for (const row of clusterRows) {
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        if (means[codes[entry]] === 0) seenCodes.push(codes[entry]);
        means[codes[entry]] += values[entry] / clusterRows.length;
      }
    }
    // A single cluster has no excess over the overall mean, so its words are ranked by their mean weight.
    const getExcessWeight = (code: number): number => means[code] - (rowsByCluster.length > 1 ? overallMeans[code] : 0);
    const typicalCodes = seenCodes
      .filter((code) => getExcessWeight(code) > 0)
      .sort((first, second) => getExcessWeight(second) - getExcessWeight(first));
    for (const code of seenCodes) means[code] = 0;
    return typicalCodes.slice(0, WORDS_PER_CLUSTER).map((code) => counts.keys[code]);
  });
}
