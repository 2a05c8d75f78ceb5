function shapeOf(word) {
  return word
    .replace(/\p{Lu}+/gu, "X")
    .replace(/\p{Ll}+/gu, "x")
    .replace(/\d+/g, "9");
}

/** The features of one token. */
export function tokenFeatures(words, index) {
  const word = words[index];
  const [before, after] = [words[index - 1] ?? "(start)", words[index + 1] ?? "(end)"];
  const features = {};
  features[`word=${word.toLowerCase()}`] = 1;
  features[`shape=${shapeOf(word)}`] = 1;
  features[`suffix=${word.slice(-2)}`] = 1;
  features[`previous=${before.toLowerCase()}`] = 1;
  features[`next=${after.toLowerCase()}`] = 1;
  // features[`shapes=${shapeOf(before)} ${shapeOf(word)} ${shapeOf(after)}`] = 1;
  if (index === 0) features.opens_sentence = 1;
  return features;
}
