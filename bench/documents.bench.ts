import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Editor } from "../test/editor/index.ts";
import {
  computeMedian,
  createSeededRandom,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  readEnglishTexts,
  reportMeasurement,
  runWithEditor,
  timeOffdiag,
  timePeer,
  writeLines,
} from "./harness/index.ts";

const LABEL_COUNT = 20;
/** The fraction of a document's sentences that are about its label. */
const ON_TOPIC_FRACTION = 0.2;

/** Returns a generator of documents of about `words` words. Each label samples one range of WordNet's noun glosses. */
function createTextGenerator(): (label: number, words: number) => string {
  const glosses = readEnglishTexts();
  const random = createSeededRandom(1);
  return (label, words) => {
    const pickSentence = (): string =>
      glosses[
        Math.floor((random() < ON_TOPIC_FRACTION ? (label + random()) / LABEL_COUNT : random()) * glosses.length)
      ];
    return Array.from({ length: Math.ceil(words / 12.5) }, pickSentence).join(".\n");
  };
}

/** Three in five are for training, as in 20 Newsgroups, whose posts are about as long. */
function createCorpus(documents: number): Promise<string> {
  return getOrCreateCachedPath(`documents-${documents}`, (directory) => {
    const generateText = createTextGenerator();
    for (let index = 0; index < documents; index++) {
      const labelDirectory = join(directory, index < 0.6 * documents ? "train" : "test", `label${index % LABEL_COUNT}`);
      mkdirSync(labelDirectory, { recursive: true });
      writeFileSync(join(labelDirectory, `${index}.txt`), generateText(index % LABEL_COUNT, 280));
    }
    const experiments = { centroid: { centroid: { train: "train" } }, kmeans: { kmeans: {} } };
    for (const [name, model] of Object.entries(experiments)) {
      writeFileSync(join(directory, `${name}.offdiag.json`), JSON.stringify({ examples: "test", models: { model } }));
    }
  });
}

export async function benchmarkCentroids(): Promise<void> {
  for (const documents of [1000, 20_000]) {
    const directory = await createCorpus(documents);
    const timing = timeOffdiag(["eval", join(directory, "centroid.offdiag.json"), "--json"]);
    const directories = [join(directory, "train"), join(directory, "test")];
    const peer = timePeer("documents.py", directories);
    const countBasedPeer = timePeer("documents.py", [...directories, "--counts"], { runs: 1 });
    const [actual, expected] = [JSON.parse(timing.stdout), JSON.parse(countBasedPeer.stdout)];
    assert.equal(actual.examples, expected.examples);
    const { accuracy } = actual.models.model.metrics;
    // The stop lists still differ.
    assert.ok(Math.abs(accuracy - expected.accuracy) < 0.03, `accuracy ${accuracy}, against ${expected.accuracy}`);
    reportMeasurement({
      name: `centroids, training and scoring ${documents.toLocaleString("en")} documents`,
      value: timing.seconds,
      unit: "s",
      peer: { name: "scikit-learn", value: peer.seconds, minSpeedup: 2 },
    });
  }
}

export async function benchmarkKmeans(): Promise<void> {
  const { seconds } = timeOffdiag(["eval", join(await createCorpus(20_000), "kmeans.offdiag.json"), "--json"]);
  reportMeasurement({ name: `k-means, 8,000 documents into ${LABEL_COUNT}`, value: seconds, unit: "s" });
}

/** Opens an editor on `count` documents of `words` words each, scored by a hashed centroid. */
async function runWithDocuments(
  count: number,
  words: number,
  callback: (editor: Editor) => Promise<void>,
): Promise<void> {
  const directory = await getOrCreateCachedPath(`documents-${count}x${words}`, (outputDirectory) => {
    const generateText = createTextGenerator();
    const createRows = (rows: number, length: number): string[] =>
      Array.from({ length: rows }, (_, id) =>
        JSON.stringify({ id, label: `label${id % LABEL_COUNT}`, text: generateText(id % LABEL_COUNT, length) }),
      );
    mkdirSync(outputDirectory);
    writeLines(join(outputDirectory, "train.jsonl"), createRows(2000, 280));
    writeLines(join(outputDirectory, "test.jsonl"), createRows(count, words));
    const models = { model: { centroid: { train: "train.jsonl", hashDimensions: 4000 } } };
    writeFileSync(join(outputDirectory, "long.offdiag.json"), JSON.stringify({ examples: "test.jsonl", models }));
  });
  const files = ["train.jsonl", "test.jsonl", "long.offdiag.json"].map((name) => [name, join(directory, name)]);
  await runWithEditor(Object.fromEntries(files), async (editor) => {
    await editor.open("long.offdiag.json");
    await editor.getView().locator(".feature-list").waitFor({ timeout: 120_000 });
    await callback(editor);
  });
}

/** The median time from each of five actions until what a selector matches has changed. */
async function timeFiveActions(editor: Editor, selector: string, action: (index: number) => unknown): Promise<number> {
  const times = [];
  for (let index = 1; index <= 5; index++) {
    await sleep(1500);
    times.push(await measureTimeUntilChanged(editor, selector, () => action(index)));
  }
  return computeMedian(times);
}

function timeOpening(editor: Editor): Promise<number> {
  const examples = editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");
  return timeFiveActions(editor, ".marked-block:has(.marked-weight)", (index) => examples.nth(index).click());
}

export async function benchmarkLongDocument(): Promise<void> {
  await runWithDocuments(8, 20_000, async (editor) => {
    reportMeasurement({
      name: "editor: a 20,000-word document, with its weights",
      value: await timeOpening(editor),
      unit: "ms",
      maxValue: 200,
    });
  });
}

export async function benchmarkMegabyteDocuments(): Promise<void> {
  await runWithDocuments(100, 165_000, async (editor) => {
    const view = editor.getView();
    const reportTime = (name: string, value: number): void =>
      reportMeasurement({ name: `editor, 100 documents of 1 MB: ${name}`, value, unit: "ms" });
    reportTime("one, with its weights", await timeOpening(editor));

    const filterInput = view.getByRole("combobox", { name: "Filter" });
    const search =
      (words: readonly string[]) =>
      async (index: number): Promise<void> => {
        await filterInput.fill(`word(${words[index - 1]})`);
        await sleep(300);
        await filterInput.press("Enter");
      };
    reportTime(
      "a word in context, in the list",
      await timeFiveActions(editor, ".example-list mark", search(["river", "music", "glass", "horse", "sugar"])),
    );
    reportTime(
      "the table",
      await measureTimeUntilChanged(editor, ".table-rows .clipped", () =>
        view.getByRole("tab", { name: "Examples" }).click(),
      ),
    );
    reportTime(
      "a word in context, in the table",
      await timeFiveActions(editor, ".table-rows mark", search(["ocean", "paper", "metal", "queen", "bread"])),
    );
  });
}
