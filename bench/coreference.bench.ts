import { Engine } from "../src/engine/engine.ts";
import {
  compareEvalWithPeer,
  computeMedian,
  createSeededRandom,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  measureTimeUntilVisible,
  readEnglishTexts,
  reportMeasurement,
  runWithEditor,
  writeLines,
} from "./harness/index.ts";

interface Size {
  documents: number;
  /** Both are for one document. */
  tokens: number;
  mentions: number;
}

const corpus: Size = { documents: 350, tokens: 500, mentions: 58 };
const book: Size = { documents: 1, tokens: 200_000, mentions: 30_000 };

/** A few entities have most mentions. The response misses a tenth, lengthens a tenth, and misplaces a quarter. */
function* generateLines({ documents, tokens, mentions }: Size, isResponse: boolean): Iterable<string> {
  const words = readEnglishTexts().slice(0, 9000).join(" ").match(/\w+/g) ?? [];
  const [random, noise] = [createSeededRandom(1), createSeededRandom(2)];
  for (let document = 0; document < documents; document++) {
    const cells: string[] = Array(tokens).fill("-");
    for (let mention = 0; mention < mentions; mention++) {
      const first = Math.floor((mention * tokens) / mentions);
      let [entity, length] = [Math.floor((mentions / 4) * random() ** 4), Math.floor(3 * random() ** 2)];
      const errorDraw = isResponse ? noise() : 1;
      if (errorDraw < 0.1) continue;
      if (errorDraw < 0.2) length++;
      else if (errorDraw < 0.45) entity = Math.floor((mentions / 3) * noise() ** 3);
      cells[first] = `(${entity}`;
      cells[first + length] = `${length === 0 ? "(" : ""}${entity})`;
    }
    yield `#begin document (d${document}); part 000`;
    for (const [token, cell] of cells.entries()) {
      yield `d${document}\t0\t${token % 20}\t${words[(document * tokens + token) % words.length]}\t-\t*\t-\t-\t-\t-\t*\t${cell}`;
      if (token % 20 === 19) yield "";
    }
    yield "#end document";
  }
}

function createFiles(size: Size): Promise<string[]> {
  const name = `coreference-${Object.values(size).join("-")}`;
  return Promise.all(
    ["key", "response"].map((side) =>
      getOrCreateCachedPath(`${name}-${side}.conll`, (path) =>
        writeLines(path, generateLines(size, side === "response")),
      ),
    ),
  );
}

export async function benchmarkScoring(): Promise<void> {
  for (const [name, size, maxSeconds] of [
    ["350 documents, 20,000 mentions", corpus, 0.5],
    ["a book of 200,000 tokens, 30,000 mentions", book, 2],
  ] as const) {
    const files = await createFiles(size);
    const engine = new Engine({ assets: "dist" });
    const measureSeconds = async (task: () => Promise<unknown>): Promise<number> => {
      const start = performance.now();
      await task();
      return (performance.now() - start) / 1000;
    };
    const score = (): Promise<unknown> => engine.load(files).then(() => engine.sendRequest("report", {}, undefined));
    reportMeasurement({ name: `coreference read and scored, ${name}`, value: await measureSeconds(score), unit: "s" });
    // A second load finds the files parsed, and only scores them.
    reportMeasurement({
      name: `coreference scored, ${name}`,
      value: await measureSeconds(score),
      unit: "s",
      maxValue: maxSeconds,
    });
    const gainSeconds = await measureSeconds(() => engine.sendRequest("coreferenceErrors", {}, undefined));
    reportMeasurement({ name: `coreference errors and their gains, ${name}`, value: gainSeconds, unit: "s" });
    await engine.close();
    compareEvalWithPeer(`coreference eval, ${name}`, files, { name: "a SciPy script", script: "coreference.py" });
  }
}

/** Runs in the view: the milliseconds between frames while the text scrolls by 60 pixels a frame. */
async function measureScrollFrames(text: Element): Promise<number[]> {
  const times: number[] = [];
  for (let frame = 0; frame < 120; frame++) {
    text.scrollTop += 60;
    times.push(await new Promise<number>(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

export async function benchmarkBookView(): Promise<void> {
  const [key, response] = await createFiles(book);
  const experiment = await getOrCreateCachedPath("coreference-book.offdiag.json", (path) =>
    writeLines(path, ['{ "examples": "key.conll", "models": { "system": "response.conll" } }']),
  );
  await runWithEditor(
    { "key.conll": key, "response.conll": response, "book.offdiag.json": experiment },
    async (editor) => {
      const openingTime = await measureTimeUntilVisible(editor, ".coreference-text [data-key]", () =>
        editor.open("book.offdiag.json"),
      );
      reportMeasurement({ name: "coreference book, opened to its text", value: openingTime, unit: "ms" });
      await editor.getView().getByRole("table", { name: "Errors by kind" }).waitFor();
      const text = editor.getView().getByRole("group", { name: "Text" });
      const selections: number[] = [];
      for (let mention = 0; mention < 9; mention++) {
        const click = (): Promise<void> =>
          text
            .locator("[data-key] > sub")
            .nth(2 * mention)
            .click();
        selections.push(await measureTimeUntilChanged(editor, ".coreference-key", click));
      }
      reportMeasurement({
        name: "coreference book, selecting a mention",
        value: computeMedian(selections),
        unit: "ms",
        maxValue: 50,
      });
      const frames = await text.evaluate(measureScrollFrames);
      reportMeasurement({
        name: "coreference book, median frame while scrolling",
        value: computeMedian(frames),
        unit: "ms",
        maxValue: 17,
      });
      reportMeasurement({
        name: "coreference book, slowest frame while scrolling",
        value: Math.max(...frames),
        unit: "ms",
      });
    },
  );
}
