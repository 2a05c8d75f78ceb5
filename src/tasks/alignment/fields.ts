import { createLazy } from "../../core/collections/memoization.ts";
import { type CategorySets, createSetField, type Field } from "../../core/query/field.ts";
import { type Corpus, formatWordPair, getSentenceWords } from "./corpus.ts";
import { getWordIndex, type Side } from "./links.ts";

export type SetField = () => Field & CategorySets;
type LinkGetter = (row: number) => Iterable<number>;

/** Creates a field with the word pair of each link that `getLinks` returns. */
export function createWordPairField(corpus: Corpus, getLinks: LinkGetter): SetField {
  return createLazy(() =>
    createSetField(corpus.examples.count, (row) => {
      const words = createLazy(() => getSentenceWords(corpus, row));
      return Array.from(getLinks(row), (code) => formatWordPair(words(), code));
    }),
  );
}

/** Creates a field with the words at the `side` end of the links. A word with several links occurs once. */
export function createWordField(corpus: Corpus, side: Side, getLinks: LinkGetter): SetField {
  return createLazy(() =>
    createSetField(corpus.examples.count, (row) => {
      const words = createLazy(() => corpus[side].getWords(row));
      const positions = new Set(Array.from(getLinks(row), (code) => getWordIndex(code, side)));
      return Array.from(positions, (position) => words()[position]);
    }),
  );
}
