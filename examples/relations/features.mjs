// A token is { tag, word }. The two things to be related have the tags E1 and E2.

export function getTokensBetween(tokens) {
  const tags = tokens.map(({ tag }) => tag);
  return tokens.slice(tags.indexOf("E1") + 1, tags.indexOf("E2"));
}

export function wordFeatures(tokens) {
  const features = {};
  for (const { tag, word } of getTokensBetween(tokens)) {
    if (tag === "IN") features[`preposition=${word}`] = 1;
    else if (tag.startsWith("VB")) features[`verb=${word}`] = 1;
    else if (tag !== "DT") features[`between=${word}`] = 1;
  }
  return features;
}

export function shapeFeatures(tokens) {
  const features = {};
  const tags = getTokensBetween(tokens).map(({ tag }) => tag);
  features[`path=${tags.filter((tag) => tag !== "DT" && tag !== "JJ").join("-")}`] = 1;
  features[`distance=${Math.min(tags.length, 4)}`] = 1;
  return features;
}
