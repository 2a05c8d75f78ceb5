// Writes the gold of stories.txt, and the guesses of two rule systems, as CoNLL-2012.
import { readFileSync, writeFileSync } from "node:fs";

const PRONOUNS = {
  he: "he",
  him: "he",
  his: "he",
  she: "she",
  her: "she",
  it: "it",
  they: "they",
  them: "they",
  their: "they",
};
const PEOPLE = { he: /tomas|okoro|paul|boy|keeper/, she: /marta|ferro|ines|girl|widow|nurse/ };
const NOT_NAMES = /^(The|An?|And|In|By|One|When|Then|April|June|February|September)$/;

/** A story is its name, then a sentence a line, in which `[3 her brother]` is a mention of entity 3. */
function parse(story) {
  const [name, ...sentences] = story.trim().split(/\r?\n/);
  const [words, gold, open] = [[], [], []];
  for (const sentence of sentences) {
    let number = 0;
    for (const piece of sentence.match(/\[\d+|\]|[^\s\]]+/g)) {
      if (piece.startsWith("[")) open.push({ entity: piece.slice(1), first: words.length });
      else if (piece === "]") gold.push({ ...open.pop(), last: words.length - 1 });
      else words.push({ text: piece, number: number++ });
    }
  }
  return { name, words, gold };
}

/** Pronouns, runs of capitalised words, and an article with the word after it. */
function findMentions(words) {
  const isName = (word) => word && /^[A-Z]/.test(word.text) && !NOT_NAMES.test(word.text);
  const mentions = [];
  for (let first = 0, last = 0; first < words.length; first = ++last) {
    const pronoun = PRONOUNS[words[first].text.toLowerCase()];
    if (/^(the|an?)$/i.test(words[first].text)) last++;
    else if (!pronoun && !isName(words[first])) continue;
    else while (!pronoun && isName(words[last + 1])) last++;
    mentions.push({ first, last, pronoun, head: words[last].text.toLowerCase() });
  }
  return mentions;
}

function agreement({ pronoun, head }) {
  return pronoun ?? Object.keys(PEOPLE).find((each) => PEOPLE[each].test(head)) ?? (head.endsWith("s") ? "they" : "it");
}

/** Each says whether an earlier mention may be a mention's antecedent. The latest that may be is taken. */
const systems = {
  strings: (mention, earlier) => mention.head === earlier.head,
  nearest: (mention, earlier) =>
    mention.pronoun ? mention.pronoun === agreement(earlier) : mention.head === earlier.head,
};

function resolve(words, mayLink) {
  const resolved = [];
  for (const mention of findMentions(words)) {
    const antecedent = resolved.findLast((earlier) => mayLink(mention, earlier));
    resolved.push({ ...mention, entity: antecedent?.entity ?? resolved.length });
  }
  return resolved;
}

function conll({ name, words }, mentions) {
  const lines = words.map(({ text, number }, index) => {
    const brackets = mentions
      .filter(({ first, last }) => first === index || last === index)
      .map(({ first, last, entity }) => `${first === index ? "(" : ""}${entity}${last === index ? ")" : ""}`);
    return `${number === 0 && index > 0 ? "\n" : ""}${[name, 0, number, text, brackets.join("|") || "-"].join("\t")}`;
  });
  return `#begin document (${name});\n${lines.join("\n")}\n\n#end document\n`;
}

const stories = readFileSync(new URL("stories.txt", import.meta.url), "utf8")
  .split(/\r?\n\r?\n/)
  .map(parse);
const write = (name, mentionsOf) =>
  writeFileSync(
    new URL(`${name}.conll`, import.meta.url),
    stories.map((story) => conll(story, mentionsOf(story))).join(""),
  );

write("gold", ({ gold }) => gold);
for (const [name, mayLink] of Object.entries(systems)) write(name, ({ words }) => resolve(words, mayLink));
