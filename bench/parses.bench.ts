import { setTimeout as sleep } from "node:timers/promises";
import {
  compareEvalWithPeer,
  computeMedian,
  createSeededRandom,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  type Peer,
  readEnglishTexts,
  reportMeasurement,
  runWithEditor,
  writeLines,
} from "./harness/index.ts";

/** A parse makes the same choices as the gold, but for a few. */
type SentenceFormatter = (words: string[], choose: (count: number) => number) => string;

const PHRASES = ["NP", "VP", "PP", "S", "SBAR", "ADJP", "ADVP", "QP"];
const TAGS = ["NOUN", "VERB", "ADJ", "ADV", "ADP", "DET", "PRON", "AUX", "NUM", "PROPN"];
const RELATIONS = ["nsubj", "obj", "obl", "nmod", "nmod:poss", "amod", "det", "case", "conj", "advcl", "mark"];

function formatPhrase(words: string[], choose: (count: number) => number): string {
  if (words.length === 1) return `(${TAGS[choose(TAGS.length)]} ${words[0]})`;
  const split = 1 + choose(words.length - 1);
  const parts = [words.slice(0, split), words.slice(split)].map((part) => formatPhrase(part, choose));
  return `(${PHRASES[choose(PHRASES.length)]} ${parts.join(" ")})`;
}

const tasks: Record<string, { extension: string; write: SentenceFormatter; diagramSelector: string; peer: Peer }> = {
  constituency: {
    extension: "trees",
    write: (words, choose) => `(TOP ${formatPhrase(words, choose)})`,
    diagramSelector: ".tree .zoom-frame",
    peer: { name: "NLTK", script: "constituency.py", packages: ["nltk"] },
  },
  dependency: {
    extension: "conllu",
    write: (words, choose) =>
      words
        .map((word, index) => {
          const arc =
            index === 0 ? "0\troot" : `${index - choose(Math.min(index, 8))}\t${RELATIONS[choose(RELATIONS.length)]}`;
          return `${index + 1}\t${word}\t${word}\t${TAGS[choose(TAGS.length)]}\t_\t_\t${arc}\t_\t_\n`;
        })
        .join(""),
    diagramSelector: ".dependency-frame",
    peer: { name: "the CoNLL 2018 script", script: "dependency.py", packages: ["udtools"] },
  },
};

function* generateSentences(
  write: SentenceFormatter,
  count: number,
  [minLength, maxLength]: number[],
  errorRate: number,
): Iterable<string> {
  const words = readEnglishTexts().flatMap((text) => text.match(/\w+/g) ?? []);
  const [goldRandom, errorRandom] = [createSeededRandom(1), createSeededRandom(2)];
  for (let row = 0, next = 0; row < count; row++) {
    const start = next % (words.length - maxLength);
    const length = minLength + Math.floor(goldRandom() * (maxLength - minLength + 1));
    next += length;
    yield write(words.slice(start, start + length), (choices) => {
      const goldDraw = goldRandom();
      return Math.floor((errorRandom() < errorRate ? errorRandom() : goldDraw) * choices);
    });
  }
}

async function createFiles(task: string, count: number, lengths: number[]): Promise<string[]> {
  const { extension, write } = tasks[task];
  const createFile = (errorRate: number): Promise<string> =>
    getOrCreateCachedPath(`${task}-${count}-${lengths.join("-")}-${errorRate * 100}.${extension}`, (path) =>
      writeLines(path, generateSentences(write, count, lengths, errorRate)),
    );
  return [await createFile(0), await createFile(0.05)];
}

export async function benchmarkEval(): Promise<void> {
  for (const [task, { peer }] of Object.entries(tasks)) {
    for (const count of [2400, 40_000]) {
      const name = `${task} eval, ${count.toLocaleString("en")} sentences of 24 words`;
      compareEvalWithPeer(name, await createFiles(task, count, [4, 44]), peer, 2);
    }
  }
}

export async function benchmarkLongSentences(): Promise<void> {
  const files: Record<string, string> = {};
  for (const task of Object.keys(tasks)) {
    [files[`${task}-gold.txt`], files[`${task}-parse.txt`]] = await createFiles(task, 12, [120, 120]);
    const experiment = { examples: `${task}-gold.txt`, models: { parser: `${task}-parse.txt` } };
    files[`${task}.offdiag.json`] = await getOrCreateCachedPath(`${task}-long.offdiag.json`, (path) =>
      writeLines(path, [JSON.stringify(experiment)]),
    );
  }
  await runWithEditor(files, async (editor) => {
    for (const [task, { diagramSelector }] of Object.entries(tasks)) {
      await editor.open(`${task}.offdiag.json`);
      await editor.getView().locator(diagramSelector).waitFor();
      const list = editor.getView().getByRole("listbox", { name: "Examples" });
      await sleep(1500);
      const times = [];
      for (let step = 0; step < 7; step++) {
        await sleep(300);
        times.push(await measureTimeUntilChanged(editor, diagramSelector, () => list.press("ArrowDown")));
      }
      reportMeasurement({
        name: `${task}: key press to a 120-word sentence drawn`,
        value: computeMedian(times),
        unit: "ms",
        maxValue: 100,
      });
      await editor.runCommand("View: Close All Editors");
    }
  });
}
