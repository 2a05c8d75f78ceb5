import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureCondaEnvironment } from "../scripts/support/conda.ts";
import { projectRoot } from "../scripts/support/paths.ts";
import { captureOutput } from "../scripts/support/shell.ts";
import { countTerms } from "../src/analyses/topics/terms.ts";
import { computeSum } from "../src/core/metrics/metric.ts";
import { Engine } from "../src/engine/engine.ts";
import {
  computeMedian,
  createSeededRandom,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  measureTimeUntilVisible,
  readEnglishTexts,
  reportMeasurement,
  runWithEditor,
  timeCall,
  timeOffdiag,
  writeLines,
} from "./harness/index.ts";

const GRAPH = ".topics-stream svg";
const LIST = '[role="listbox"][aria-label="Examples"]';

/** English texts, dated so that adjacent definitions, which have similar subjects, have similar dates. */
function createDatedTexts(count: number): Promise<string> {
  return getOrCreateCachedPath(`topics-${count}.tsv`, (path) => {
    const texts = readEnglishTexts();
    const random = createSeededRandom(count);
    function* generateLines(): Iterable<string> {
      yield "id\tdate\tgroup\tplace\ttext";
      for (let row = 0; row < count; row++) {
        const text = texts[Math.floor((row * texts.length) / count)].replaceAll('"', "");
        const date = new Date(Date.UTC(2015, 0, 1 + 1200 * (row / count) + 1800 * random())).toISOString().slice(0, 10);
        yield [`d${row}`, date, "ABC"[row % 3], `place ${Math.floor(12 * random())}`, text].join("\t");
      }
    }
    writeLines(path, generateLines());
  });
}

function createExperiment(file: string): Promise<string> {
  return getOrCreateCachedPath(`on-${basename(file)}.offdiag.json`, (path) =>
    writeFileSync(path, JSON.stringify({ examples: file, topics: { count: 20 } })),
  );
}

/** gensim lags behind Python's releases, so it has an environment of its own. */
function runPeer(...args: string[]): any {
  const python = join(ensureCondaEnvironment("topic-models", ["python", "gensim", "scikit-learn"]), "bin", "python");
  return JSON.parse(captureOutput([python, join(projectRoot, "bench", "peers", "topics.py"), ...args]));
}

/** From the start of the worker threads to named topics: reading and counting words are left out, as for the peers. */
async function timeFit(file: string): Promise<{ seconds: number; keywords: string[][] }> {
  const engine = new Engine({ assets: join(projectRoot, "dist") });
  const experiment = await createExperiment(file);
  const milliseconds = [];
  for (let run = 0; run < 2; run++) {
    await engine.load([experiment]);
    // Layers by a column count the words, and fit nothing.
    await engine.sendRequest("topicGraph", {}, { by: "group" });
    milliseconds.push(await timeCall(() => engine.sendRequest("topicNames", {}, undefined), 1));
  }
  const { layers } = await engine.sendRequest("topicGraph", {}, undefined);
  await engine.close();
  return { seconds: Math.min(...milliseconds) / 1000, keywords: layers.map(({ keywords }) => keywords.slice(0, 10)) };
}

/** $TOPICS_FILE may name another TSV file, with the columns `group` and `text`. */
export async function benchmarkFit(): Promise<void> {
  const file = process.env.TOPICS_FILE ?? (await createDatedTexts(10_000));
  const { seconds, keywords } = await timeFit(file);
  const npmi: number = runPeer("npmi", file, JSON.stringify(keywords));

  for (const [tool, name] of Object.entries({ sklearn: "scikit-learn", gensim: "gensim" })) {
    const fit = runPeer(tool, file);
    const peerNpmi: number = runPeer("npmi", file, JSON.stringify(fit.keywords));
    reportMeasurement({
      name: `20 topics of ${basename(file)}, NPMI ${npmi.toFixed(3)} against ${peerNpmi.toFixed(3)}`,
      value: seconds,
      unit: "s",
      peer: { name, value: fit.seconds, minSpeedup: 8 },
    });
    assert.ok(npmi >= peerNpmi, `${name}'s topics are more coherent`);
  }
}

/** A table of documents of `glossesPerDocument` definitions each, with about `targetTokenCount` tokens to fit. */
function createTextsOfSize(targetTokenCount: number, glossesPerDocument: number): Promise<string> {
  return getOrCreateCachedPath(`topics-${targetTokenCount}-tokens-by-${glossesPerDocument}.tsv`, (path) => {
    const english = [...readEnglishTexts(), ...readEnglishTexts()].map((text) => text.replaceAll('"', ""));
    const texts = english.flatMap((_, row) =>
      row % glossesPerDocument ? [] : english.slice(row, row + glossesPerDocument).join(" "),
    );
    const countTokens = (count: number): number => computeSum(countTerms({ texts: texts.slice(0, count) }).values);
    let count = texts.length;
    for (let round = 0; round < 4; round++) count = Math.ceil((count * targetTokenCount) / countTokens(count));
    writeLines(path, ["group\ttext", ...texts.slice(0, count).map((text) => `A\t${text}`)]);
  });
}

export async function benchmarkSweeps(): Promise<void> {
  for (const [length, glossesPerDocument] of Object.entries({ short: 1, long: 15 })) {
    const { seconds } = await timeFit(await createTextsOfSize(725_000, glossesPerDocument));
    reportMeasurement({
      name: `200 sweeps over 725,000 tokens, ${length} documents`,
      value: seconds,
      unit: "s",
      maxValue: 5,
    });
  }
}

export async function benchmarkCommand(): Promise<void> {
  const { seconds } = timeOffdiag(["topics", await createExperiment(await createDatedTexts(10_000)), "--json"]);
  reportMeasurement({ name: "offdiag topics, 10,000 documents, start to exit", value: seconds, unit: "s" });
}

async function runWithGraph(
  count: number,
  callback: Parameters<typeof runWithEditor>[1],
  maxSeconds?: number,
): Promise<void> {
  const file = await createDatedTexts(count);
  await runWithEditor({ "texts.offdiag.json": await createExperiment(file) }, async (editor) => {
    const value = await measureTimeUntilVisible(editor, ".topics-layer text", () => editor.open("texts.offdiag.json"));
    reportMeasurement({
      name: `editor, ${count.toLocaleString("en")} documents: first graph`,
      value: value / 1000,
      unit: "s",
      maxValue: maxSeconds,
    });
    await callback(editor);
  });
}

export async function benchmarkInteractions(): Promise<void> {
  await runWithGraph(25_000, async (editor) => {
    const view = editor.getView();
    const legend = view.getByRole("list", { name: "Legend" });
    const selectOption = async (label: string, name: string): Promise<void> => {
      await view.getByRole("combobox", { name: label }).getByRole("option", { name, exact: true }).click();
    };
    const measureAction = async (
      name: string,
      selector: string,
      action: (iteration: number) => unknown,
      prepare?: (iteration: number) => unknown,
    ) => {
      const times = [];
      for (let iteration = 0; iteration < 3; iteration++) {
        await prepare?.(iteration);
        await sleep(400);
        times.push(await measureTimeUntilChanged(editor, selector, () => action(iteration)));
      }
      reportMeasurement({
        name: `editor, 25,000 documents: ${name}`,
        value: computeMedian(times),
        unit: "ms",
        maxValue: 100,
      });
    };
    const search = view.getByRole("searchbox", { name: "Search the texts" });
    const createDropdownOpener = (label: string) => () => view.getByRole("combobox", { name: label }).click();

    await measureAction("show a layer", GRAPH, (iteration) =>
      legend
        .getByRole("checkbox")
        .nth(10 + iteration)
        .click(),
    );
    await measureAction("a keyword's documents", LIST, (iteration) =>
      view
        .locator(".topics-layer text")
        .nth(9 * iteration)
        .click(),
    );
    await measureAction(
      "search",
      GRAPH,
      () => search.press("Enter"),
      (iteration) => search.fill(["of", "the", "in"][iteration]),
    );
    await measureAction("segments by the calendar", GRAPH, (iteration) =>
      view.getByRole("radio", { name: ["Year", "Season", "Activity"][iteration] }).click(),
    );
    await measureAction("zoom", GRAPH, () => view.getByRole("button", { name: "Zoom in" }).click());
    await view.getByRole("button", { name: "Show all of time" }).click();
    await measureAction("expand a layer", GRAPH, (iteration) =>
      legend.locator("[aria-expanded]").nth(iteration).click(),
    );
    await measureAction(
      "split a layer",
      GRAPH,
      (iteration) => selectOption("Split by", ["Split by group", "Split by place", "Split by…"][iteration]),
      createDropdownOpener("Split by"),
    );
    await measureAction(
      "other layers",
      GRAPH,
      (iteration) => selectOption("Layers", ["group", "place", "Topics"][iteration]),
      createDropdownOpener("Layers"),
    );
    const value = await measureTimeUntilChanged(editor, GRAPH, () =>
      view.getByRole("checkbox", { name: "Phrases" }).click(),
    );
    reportMeasurement({ name: "editor, 25,000 documents: phrases, the first time", value, unit: "ms", maxValue: 100 });
  });
}

export async function benchmarkMillion(): Promise<void> {
  await runWithGraph(1_000_000, async () => {}, 30);
}
