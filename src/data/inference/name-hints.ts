import { roleNames, toColumnKey } from "../joining/column-names.ts";

/**
 * The roles that a column's name proposes. The column's values must confirm them. A rank is undefined if the name does
 * not propose that role, and a lower rank is a stronger proposal.
 */
export interface NameHints {
  words: readonly string[];
  /** The words that propose no role: `price` in "Predicted Price", `svm` in "svm_proba". */
  stem: string;
  goldRank?: number;
  predictionRank?: number;
  isScore: boolean;
  /** A score that cannot be a regression's value, as `score` itself can. */
  isProbability: boolean;
  isId: boolean;
  /** A quantity that is computed from a prediction, such as its error or its interval. */
  isDerived: boolean;
}

const createWordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));

const goldWords = createWordSet(
  "gold golden true truth truths actual actuals groundtruth gt expected reference real observed obs measured target targets ytrue ytest yval",
);
const labelWords = createWordSet("label labels class classes category y");
const predictionWords = createWordSet(
  "pred preds predict predicts predicted prediction predictions ypred ypreds yhat hat forecast forecasted",
);
const weakPredictionWords = createWordSet("guess output outputs fitted estimate estimated oof scored classified hyp");
const probabilityWords = createWordSet(
  "prob probs proba probas probability probabilities posterior likelihood confidence conf softmax sigmoid logit logits",
);
const scoreWords = createWordSet("score scores");
const idWords = createWordSet("id idx uid uuid guid");
const derivedWords = createWordSet(
  "correct incorrect wrong error errors err residual residuals resid diff difference match matches matched agrees loss accuracy std sd lower upper latency",
);
const fillerWords = createWordSet("value values val test of the is for");
const roleWordSets = [goldWords, labelWords, predictionWords, weakPredictionWords, probabilityWords, scoreWords];

const firstLabelName = roleNames.gold.indexOf("label");

/** The conventional names of `roleNames.gold` have the ranks below `word`, except `label` and `labels`. */
export const goldRanks = { word: 20, outputStem: 21, label: 22, labelWord: 30 } as const;
export const predictionRanks = { conventional: 0, word: 1, weakWord: 2 } as const;

/** Lower-case words, split at punctuation, at digits and inside camel case. */
function splitWords(name: string): string[] {
  const words = name.normalize("NFC").match(/\p{Lu}+s?(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

export function getNameHints(name: string): NameHints {
  const words = splitWords(name);
  const key = toColumnKey(name);
  const hasWord = (set: ReadonlySet<string>): boolean => words.some((word) => set.has(word));
  const isProbability = hasWord(probabilityWords);
  // "Correct label" and "correct answer" are the gold, where "correct" alone is derived from the prediction.
  const isAnswerKey = words.includes("correct") && (hasWord(labelWords) || words.includes("answer"));
  const isDerived = hasWord(derivedWords) && !isAnswerKey;
  const isSplitTarget = words.includes("y") && words.some((word) => /^(test|val|valid|dev)$/.test(word));

  let predictionRank: number | undefined;
  if (roleNames.prediction.includes(key)) predictionRank = predictionRanks.conventional;
  else if (hasWord(predictionWords) || /^predict/.test(key)) predictionRank = predictionRanks.word;
  else if (hasWord(weakPredictionWords) && !hasWord(goldWords)) predictionRank = predictionRanks.weakWord;

  let goldRank: number | undefined;
  const conventionalIndex = roleNames.gold.indexOf(key);
  if (conventionalIndex >= firstLabelName) goldRank = goldRanks.label + conventionalIndex - firstLabelName;
  else if (conventionalIndex >= 0) goldRank = conventionalIndex;
  else if (predictionRank !== undefined || isProbability || isDerived) goldRank = undefined;
  else if (hasWord(goldWords) || isAnswerKey || isSplitTarget) goldRank = goldRanks.word;
  else if (hasWord(labelWords)) goldRank = goldRanks.labelWord;

  const isRoleWord = (word: string): boolean => fillerWords.has(word) || roleWordSets.some((set) => set.has(word));
  return {
    words,
    stem: words.filter((word) => !isRoleWord(word)).join(" "),
    goldRank,
    predictionRank,
    isScore: isProbability || hasWord(scoreWords) || roleNames.scores.includes(key),
    isProbability,
    isId: roleNames.id.includes(key) || (hasWord(idWords) && goldRank === undefined && predictionRank === undefined),
    isDerived,
  };
}

/** Whether a name proposes a model's output or the gold, and so is no input of the example. */
export function isOutputName({ goldRank, predictionRank, isScore, isDerived }: NameHints): boolean {
  return goldRank !== undefined || predictionRank !== undefined || isScore || isDerived;
}

/** Whether `part` occurs in `words` as a contiguous run. An empty `part` does not. */
export function containsWords(words: readonly string[], part: string): boolean {
  return part !== "" && ` ${words.join(" ")} `.includes(` ${part} `);
}
