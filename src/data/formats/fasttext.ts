import type { DataFile } from "../files/data-file.ts";
import { createFileParts, type TableParts } from "../tables/table.ts";
import { parseDecimal } from "../values/numbers.ts";
import { RowBuilder } from "./row-builder.ts";

const PREFIX = "__label__";

export function isFastTextFormat(head: string): boolean {
  return /^\s*__label__[^\s,;]*(\s|$)/.test(head);
}

/**
 * fastText's input (labels, then text) or its output (labels, each perhaps with a probability). Every line is an
 * example: fastText prints a blank one where no label reaches its threshold.
 */
export async function readFastText(file: DataFile): Promise<TableParts> {
  const lines: { line: number; labels: string[]; rest: string[] }[] = [];
  await file.forEachLine((text, line) => {
    const words = text.split(/\s+/).filter(Boolean);
    const labels = words.filter((word) => word.startsWith(PREFIX)).map((word) => word.slice(PREFIX.length));
    lines.push({ line, labels, rest: words.filter((word) => !word.startsWith(PREFIX)) });
  });
  const isOutput = lines.every(({ labels, rest }) => {
    return (
      rest.length === 0 || (rest.length === labels.length && rest.every((word) => parseDecimal(word) !== undefined))
    );
  });
  const hasMultipleLabels = lines.some(({ labels }) => labels.length > 1);
  const isRanking = isOutput && lines.some(({ rest }) => rest.length > 0);
  const rows = new RowBuilder(file.name);
  for (const { line, labels, rest } of lines) {
    rows.startRow(line);
    const cell = hasMultipleLabels && !isRanking ? JSON.stringify(labels) : (labels[0] ?? null);
    rows.set(isOutput ? "prediction" : "label", cell);
    if (!isOutput) rows.set("text", rest.join(" "));
    // fastText adds 1e-5 to each probability, which takes a sure one past 1.
    const scored = isRanking && labels.map((label, index) => ({ label, score: Math.min(1, Number(rest[index])) }));
    if (scored) rows.set("scores", JSON.stringify(scored));
  }
  return { ...createFileParts(file, (row) => rows.lines[row]), ...rows.finish() };
}
