// Turns a definition into features. Edit it, run `node train.mjs`, and watch the analysis change.

const STOP_WORDS = new Set(["a", "an", "the", "of", "or", "and", "in", "to", "for", "with", "by", "as", "is"]);

export function tokenize(text) {
  return text.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
}

export function wordFeatures(text) {
  const features = {};
  for (const word of tokenize(text)) {
    if (!STOP_WORDS.has(word)) features[`word=${word}`] = 1;
  }
  return features;
}

export function allFeatures(text) {
  const features = wordFeatures(text);
  const words = tokenize(text);

  words.forEach((word, index) => {
    if (index > 0) features[`bigram=${words[index - 1]}_${word}`] = 1;
    if (word.length > 5) {
      features[`prefix=${word.slice(0, 4)}`] = 1;
      features[`suffix=${word.slice(-3)}`] = 1;
    }
  });

  if (/\(\d{3,4}-\d{2,4}\)/.test(text)) features.has_life_dates = 1;
  if (/ [A-Z][a-z]/.test(text)) features.has_capitalised_name = 1;
  if (text.startsWith("(")) features.starts_with_field = 1;
  features[`length=${words.length < 8 ? "short" : "long"}`] = 1;

  return features;
}
