import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { ensurePython } from "../scripts/support/conda.ts";
import { DataFile } from "../src/data/files/data-file.ts";
import { findLayout } from "../src/data/formats/delimited/layout.ts";
import {
  createClassificationFile,
  createSeededRandom,
  getLabelName,
  getOrCreateCachedPath,
  readEnglishTexts,
  reportMeasurement,
  timeOffdiag,
  writeLines,
} from "./harness/index.ts";

const ROW_COUNT = 1_000_000;
const millionRowShape = { rows: ROW_COUNT, labels: 20 };
const scores = Array.from({ length: millionRowShape.labels }, (_, index) => `prob_${getLabelName(index)}`);

/** The million-row table, rewritten by a query over `examples`. */
async function rewriteWithSql(name: string, select: string, options: string): Promise<string> {
  const csv = await createClassificationFile(millionRowShape);
  return getOrCreateCachedPath(`reading-${name}`, async (path) => {
    const database = await DuckDBInstance.create();
    const connection = await database.connect();
    await connection.run("CREATE TABLE examples AS FROM read_csv($csv)", { csv });
    await connection.run(`COPY (${select}) TO $path (${options})`, { path });
    connection.closeSync();
    database.closeSync();
  });
}

function timeEval(name: string, files: string[], megabytes?: number): number {
  const timing = timeOffdiag(["eval", ...files, "--json"], { runs: 2 });
  reportMeasurement({ name, value: timing.seconds, unit: "s" });
  reportMeasurement({ name: `${name}: peak memory`, value: timing.megabytes, unit: "MB", maxValue: megabytes });
  return timing.seconds;
}

export async function benchmarkFormats(): Promise<void> {
  const csv = await createClassificationFile(millionRowShape);
  const gzipped = await getOrCreateCachedPath("reading-gzipped.csv.gz", (path) =>
    writeFileSync(path, gzipSync(readFileSync(csv), { level: 1 })),
  );
  timeEval("1,000,000 × 20, gzipped CSV", [gzipped]);
  timeEval("1,000,000 × 20, JSON Lines", [await rewriteWithSql("lines.jsonl", "FROM examples", "FORMAT json")]);
  const inCells = `SELECT id, text, gold, prediction, [${scores}] AS probabilities FROM examples`;
  timeEval("1,000,000 × 20, scores in cells", [await rewriteWithSql("cells.csv", inCells, "FORMAT csv")]);
  // As pandas writes a softmax: every digit of each score, and line ends within the texts.
  const exact = `SELECT id, replace(text, '. ', chr(10)) AS text, gold, ${scores.map((score) => `${score} / 1.0000001 AS ${score}`)} FROM examples`;
  timeEval("1,000,000 × 20, CSV with 17-digit scores", [await rewriteWithSql("exact.csv", exact, "FORMAT csv")]);
  const parts = await rewriteWithSql(
    "parts",
    "FROM examples",
    "FORMAT csv, FILE_SIZE_BYTES '40MB', FILENAME_PATTERN 'part-{i}'",
  );
  timeEval("1,000,000 × 20, a directory of CSV parts", [parts]);
  const examples = await rewriteWithSql("examples.csv", "SELECT id, text, gold FROM examples", "FORMAT csv");
  const lines = await rewriteWithSql("lines.txt", "SELECT id, prediction FROM examples", "FORMAT csv, HEADER false");
  timeEval("1,000,000 predictions with no header", [examples, lines]);
  timeEval("1,000,000 × 20, two files joined", [
    examples,
    await rewriteWithSql("model.csv", "SELECT * EXCLUDE (text, gold) FROM examples ORDER BY hash(id)", "FORMAT csv"),
  ]);
}

/** The CSV `source`, rewritten by a Python statement over the DataFrame `frame` and the output `path`. */
function rewriteWithPandas(name: string, source: string, statement: string): Promise<string> {
  const script = `import sys, pandas; frame = pandas.read_csv(sys.argv[1]); path = sys.argv[2]; ${statement}`;
  return getOrCreateCachedPath(`reading-${name}`, (path) =>
    execFileSync(ensurePython(["openpyxl"]), ["-c", script, source, path]),
  );
}

export async function benchmarkEncodings(): Promise<void> {
  const csv = await createClassificationFile(millionRowShape);
  const compressed = await getOrCreateCachedPath("reading-zstd.csv.zst", (path) =>
    writeFileSync(path, zstdCompressSync(readFileSync(csv))),
  );
  timeEval("1,000,000 × 20, Zstandard CSV", [compressed]);
  const utf16 = await getOrCreateCachedPath("reading-utf16.csv", (path) =>
    writeFileSync(path, `\uFEFF${readFileSync(csv, "utf8")}`, "utf16le"),
  );
  timeEval("1,000,000 × 20, UTF-16 CSV", [utf16]);
}

export async function benchmarkArrow(): Promise<void> {
  const csv = await createClassificationFile(millionRowShape);
  const writeFeather = (compression: string): Promise<string> =>
    rewriteWithPandas(`${compression}.feather`, csv, `frame.to_feather(path, compression="${compression}")`);
  timeEval("1,000,000 × 20, Feather with LZ4", [await writeFeather("lz4")]);
  timeEval("1,000,000 × 20, Feather with Zstandard", [await writeFeather("zstd")]);
  const shard = await writeFeather("uncompressed");
  const dataset = await getOrCreateCachedPath("reading-saved-dataset", (path) => {
    mkdirSync(path);
    linkSync(shard, join(path, "data.arrow"));
    writeFileSync(join(path, "dataset_info.json"), "{}");
    writeFileSync(join(path, "state.json"), JSON.stringify({ _data_files: [{ filename: "data.arrow" }] }));
  });
  timeEval("1,000,000 × 20, save_to_disk", [dataset]);
}

export async function benchmarkDelta(): Promise<void> {
  const parts = await rewriteWithSql("parquet-parts", "FROM examples", "FORMAT parquet, ROW_GROUPS_PER_FILE 1");
  const table = await getOrCreateCachedPath("reading-delta", (path) => {
    mkdirSync(join(path, "_delta_log"), { recursive: true });
    for (const [version, part] of readdirSync(parts).entries()) {
      linkSync(join(parts, part), join(path, part));
      const commit = join(path, "_delta_log", `${String(version).padStart(20, "0")}.json`);
      writeFileSync(commit, JSON.stringify({ add: { path: part, modificationTime: version } }));
    }
  });
  timeEval("1,000,000 × 20, Delta", [table]);
}

export async function benchmarkWorkbook(): Promise<void> {
  const csv = await createClassificationFile({ rows: 100_000, labels: 5 });
  timeEval("100,000 × 5, Excel", [await rewriteWithPandas("sheet.xlsx", csv, "frame.to_excel(path, index=False)")]);
}

export async function benchmarkTenMillion(): Promise<void> {
  const copies = "SELECT examples.* REPLACE (id || '-' || copy AS id) FROM range(10) AS copies(copy), examples";
  const small = timeEval("1,000,000 × 20, Parquet", [
    await createClassificationFile({ ...millionRowShape, format: "parquet" }),
  ]);
  const large = timeOffdiag(["eval", await rewriteWithSql("ten-million.parquet", copies, "FORMAT parquet"), "--json"], {
    runs: 2,
  });
  reportMeasurement({ name: "10,000,000 × 20, Parquet", value: large.seconds, unit: "s", maxValue: 12 * small });
  reportMeasurement({
    name: "10,000,000 × 20, Parquet: peak memory",
    value: large.megabytes,
    unit: "MB",
    maxValue: 4000,
  });
}

/** The cost of layout detection on a clean file, relative to the whole `eval`. */
export async function benchmarkLayoutDetection(): Promise<void> {
  const csv = await createClassificationFile(millionRowShape);
  const totalSeconds = timeOffdiag(["eval", csv, "--json"]).seconds;
  const start = performance.now();
  if (!findLayout(await new DataFile(csv, "examples.csv").readHead(), [])) throw new Error("The file has no layout.");
  reportMeasurement({
    name: "tolerance of a clean 1,000,000 × 20 CSV",
    value: performance.now() - start,
    unit: "ms",
    maxValue: totalSeconds * 100,
  });

  const irregular = await getOrCreateCachedPath("reading-irregular.csv", (path) => {
    const bytes = readFileSync(csv);
    writeFileSync(path, Buffer.concat([bytes, bytes.subarray(0, bytes.indexOf("\n") + 1)]));
  });
  timeEval("1,000,000 × 20, CSV whose last line repeats the header", [irregular]);
}

export async function benchmarkXml(): Promise<void> {
  const texts = readEnglishTexts().map((text) => text.replace(/[<&]/g, ""));
  function* generateExamples(): Generator<string> {
    for (let row = 0; row < 400_000; row++) {
      const text = texts[row % texts.length];
      const benchmarkFeatures = text.split(" ").map((word) => `${word}:0.125`);
      yield `<example EID="${row}" GOLD="${getLabelName(row % 9)}"><Text><e1>é${row}</e1> is <e2>${text}</e2></Text>`;
      yield `<Meta-DISTANCE>${row % 7}</Meta-DISTANCE><Feat-BOW>${benchmarkFeatures.join(" ")}</Feat-BOW><Tree-FLAT>(S (NP ${text}))</Tree-FLAT></example>`;
    }
  }
  const predictions = Array.from({ length: 400_000 }, (_, row) => `${row}\t${getLabelName(row % 8)}`);
  const files = [
    await getOrCreateCachedPath("reading-examples.xml", (path) => writeLines(path, generateExamples())),
    await getOrCreateCachedPath("reading-headerless.txt", (path) => writeLines(path, predictions.reverse())),
  ];
  timeEval("200 MB of XML", files, 1000);
}

export async function benchmarkDocuments(): Promise<void> {
  for (const count of [20_000, 100_000]) {
    const directory = await getOrCreateCachedPath(`reading-documents-${count}`, (path) => {
      const texts = readEnglishTexts();
      const rows = ["id,prediction"];
      for (let label = 0; label < 20; label++)
        mkdirSync(join(path, "corpus", getLabelName(label)), { recursive: true });
      for (let row = 0; row < count; row++) {
        const id = `${getLabelName(row % 20)}/${row}.txt`;
        writeFileSync(join(path, "corpus", id), texts.slice(row % 80_000, (row % 80_000) + 10).join(". "));
        rows.push(`${id},${getLabelName(row % 19)}`);
      }
      writeLines(join(path, "model.csv"), rows);
    });
    timeEval(`${count.toLocaleString("en")} documents`, [join(directory, "corpus"), join(directory, "model.csv")]);
  }
}

export async function benchmarkFeatures(): Promise<void> {
  const [rows, distinct] = [100_000, 500_000];
  const directory = await getOrCreateCachedPath("reading-features", (path) => {
    const random = createSeededRandom(3);
    function* generateLines(): Generator<string> {
      for (let row = 0; row < rows; row++) {
        const names = new Set(Array.from({ length: 100 }, () => Math.floor(random() ** 2 * distinct)));
        yield `{"id": "e${row}", "features": {${Array.from(names, (name) => `"word=w${name}": ${name % 3 ? 1 : 0.25}`).join(", ")}}}`;
      }
    }
    mkdirSync(path);
    writeLines(join(path, "features.jsonl"), generateLines());
    writeLines(join(path, "weights.csv"), [
      "feature,pos",
      ...Array.from({ length: distinct }, (_, name) => `word=w${name},${random() - 0.5}`),
    ]);
    writeLines(join(path, "test.csv"), [
      "id,label,prediction",
      ...Array.from({ length: rows }, (_, row) => `e${row},${row % 2 ? "pos" : "neg"},pos`),
    ]);
    const models = { model: { predictions: "test.csv", features: "features.jsonl", weights: "weights.csv" } };
    writeFileSync(join(path, "features.offdiag.json"), JSON.stringify({ examples: "test.csv", models }));
  });
  const timing = timeOffdiag(["explain", "features.offdiag.json", "--id", "e7", "--label", "pos", "--json"], {
    cwd: directory,
  });
  reportMeasurement({ name: "explain, 100,000 × 100 features", value: timing.seconds, unit: "s", maxValue: 3 });
  reportMeasurement({
    name: "explain, 100,000 × 100 features: peak memory",
    value: timing.megabytes,
    unit: "MB",
    maxValue: 1000,
  });
}
