import { DuckDBInstance } from "@duckdb/node-api";
import { createSeededRandom, getOrCreateCachedPath, readEnglishTexts, writeLines } from "./data.ts";

export interface ClassificationShape {
  rows: number;
  labels: number;
  format?: "csv" | "parquet";
  /** False leaves out the prob_ columns. */
  scores?: boolean;
  /** Files that differ only in this have the same ids, texts and gold, with another model's predictions. */
  model?: number;
}

export function getLabelName(index: number): string {
  return `class${index}`;
}

function* generateCsvLines({ rows, labels, scores = true, model = 0 }: ClassificationShape): Generator<string> {
  const texts = readEnglishTexts().map((text) => text.replaceAll('"', '""'));
  const names = Array.from({ length: labels }, (_, index) => getLabelName(index));
  const [exampleRandom, modelRandom] = [createSeededRandom(1), createSeededRandom(2 + model)];
  const pickText = (): string => texts[Math.floor(exampleRandom() * texts.length)];

  yield ["id", "text", "gold", "prediction", ...(scores ? names.map((name) => `prob_${name}`) : [])].join(",");
  for (let row = 0; row < rows; row++) {
    // Lower labels are more frequent, and each is most often confused with the next.
    const gold = Math.floor(exampleRandom() ** 1.5 * labels);
    const odds = names.map(() => Math.exp(4 * modelRandom()));
    odds[gold] *= Math.exp(2 + 3 * modelRandom());
    odds[(gold + 1) % labels] *= Math.exp(2 * modelRandom());
    const total = odds.reduce((sum, value) => sum + value);
    const probabilities = scores ? odds.map((value) => (value / total).toFixed(7)) : [];
    const prediction = names[odds.indexOf(Math.max(...odds))];
    yield [`e${row}`, `"${pickText()}. ${pickText()}"`, names[gold], prediction, ...probabilities].join(",");
  }
}

async function writeParquet(csv: string, parquet: string): Promise<void> {
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  await connection.run("COPY (FROM read_csv($csv)) TO $parquet (FORMAT parquet)", { csv, parquet });
  connection.closeSync();
  database.closeSync();
}

/** The path of a seeded table with the columns id, text, gold, prediction and prob_class0, prob_class1 and so on. */
export async function createClassificationFile(shape: ClassificationShape): Promise<string> {
  const { rows, labels, format = "csv", scores = true, model = 0 } = shape;
  const stem = `classification-${rows}x${labels}${scores ? "" : "-unscored"}-model${model}`;
  const csv = await getOrCreateCachedPath(`${stem}.csv`, (path) => writeLines(path, generateCsvLines(shape)));
  return format === "csv" ? csv : getOrCreateCachedPath(`${stem}.parquet`, (path) => writeParquet(csv, path));
}
