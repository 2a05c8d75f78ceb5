// Writes examples.xml and three models' predictions from sentences.txt, whose lines are a label, a setting and a tree.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { getTokensBetween, shapeFeatures, wordFeatures } from "./features.mjs";

process.chdir(import.meta.dirname);

const examples = readFileSync("sentences.txt", "utf8")
  .trim()
  .split(/\r?\n/)
  .map((line, index) => {
    const [gold, setting, tree] = line.split("\t");
    const tokens = Array.from(tree.matchAll(/\(([^\s()]+) ([^\s()]+)\)/g), ([, tag, word]) => ({ tag, word }));
    return { id: index + 1, gold, setting, tree, tokens, words: wordFeatures(tokens), shape: shapeFeatures(tokens) };
  });

function asXml({ id, gold, setting, tree, tokens, words, shape }) {
  const marked = tokens.map(({ tag, word }) => (/^E\d$/.test(tag) ? `<e${tag[1]}>${word}</e${tag[1]}>` : word));
  const vector = (features) =>
    Object.entries(features)
      .map((pair) => pair.join(":"))
      .join(" ");
  return `<example EID="${id}" GOLD="${gold}">
  <Text>${marked.join(" ").replace(" .", ".")}</Text>
  <Meta-SETTING>${setting}</Meta-SETTING>
  <Meta-DISTANCE>${getTokensBetween(tokens).length}</Meta-DISTANCE>
  <Feat-WORDS>${vector(words)}</Feat-WORDS>
  <Feat-SHAPE>${vector(shape)}</Feat-SHAPE>
  <Tree-PARSE>${tree}</Tree-PARSE>
</example>
`;
}

/** Naive Bayes, trained on every sentence but the one to be labelled. */
function predict(example, featuresOf) {
  const scoreOf = (label) => {
    const peers = examples.filter((other) => other !== example && other.gold === label);
    const likelihood = (name) => (peers.filter((peer) => name in featuresOf(peer)).length + 0.1) / (peers.length + 0.2);
    return Object.keys(featuresOf(example)).reduce((score, name) => score * likelihood(name), 1);
  };
  const labels = [...new Set(examples.map(({ gold }) => gold))];
  return labels.reduce((best, label) => (scoreOf(label) > scoreOf(best) ? label : best));
}

const models = {
  words: ({ words }) => words,
  shape: ({ shape }) => shape,
  combined: ({ words, shape }) => ({ ...words, ...shape }),
};

writeFileSync("examples.xml", `<examples>\n${examples.map(asXml).join("")}</examples>\n`);
mkdirSync("models", { recursive: true });
for (const [name, featuresOf] of Object.entries(models)) {
  const lines = examples.map((example) => `${example.id}\t${predict(example, featuresOf)}\n`);
  writeFileSync(`models/${name}.txt`, lines.join(""));
}
