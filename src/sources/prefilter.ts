import { isNaturalLanguage } from "./pattern-candidates.ts";

// Parsing is the slow part of indexing, and most files of a large workspace create no feature. A file is parsed for a
// name only if a string or key in it has the name's first word, or its last word with the preceding separator.

const firstWordPattern = /[\p{L}_]+/u;
const lastWordPattern = /[^\p{L}\p{N}\s]\p{L}+$/u;
const tokenPatterns = [
  /["'`](?:[-+\d:]|%\+?[ds]|\$?\{[^{}\n]{0,20}\}){0,4}([\p{L}_]+)(?![\p{L}_]| [a-z])/gu,
  /(?:["'`}]|%s)([-=:/|_@#]\p{L}+)["'`]/gu,
  /\b([a-z]+[A-Z_][A-Za-z_]*)\d*\s?[:=]/g,
];

/** Returns the tokens in `text` that could be the prefix or suffix of a feature name. */
export function extractPrefilterTokens(text: string): string[] {
  const tokens = new Set<string>();
  for (const pattern of tokenPatterns) for (const [, token] of text.matchAll(pattern)) tokens.add(token);
  return [...tokens];
}

/** Returns the `tokens` that begin or end one of `names`. The prefixes of `has_digit` are itself, `has_` and `has`. */
export function findMatchingTokens(names: readonly string[], tokens: ReadonlySet<string>): Set<string> {
  const matches = new Set<string>();
  if (tokens.size === 0) return matches;
  const addIfToken = (word = ""): void => {
    if (tokens.has(word)) matches.add(word);
  };
  const hasSuffixTokens = [...tokens].some((token) => lastWordPattern.test(token));
  const seen = new Set<string>();
  for (const name of names) {
    if (hasSuffixTokens) addIfToken(lastWordPattern.exec(name)?.[0]);
    const word = firstWordPattern.exec(name)?.[0] ?? "";
    if (seen.has(word) || (!name.includes("-") && isNaturalLanguage(name))) continue;
    seen.add(word);
    addIfToken(word);
    for (let end = word.indexOf("_", 1); end > 0; end = word.indexOf("_", end + 1)) {
      addIfToken(word.slice(0, end));
      addIfToken(word.slice(0, end + 1));
    }
  }
  return matches;
}
