import { readdirSync } from "node:fs";
import { posix } from "node:path";
import type { DataFile } from "../../../../data/files/data-file.ts";
import { tryStat } from "../../../../data/files/paths.ts";
import { formatCountWithNoun } from "../../../../data/message-format.ts";
import type { Reader } from "../../../../data/types.ts";
import type { AnnotationColumn, RawSpan } from "../annotation-column.ts";

const EXTENSION = /\.ann$/i;
/** A text-bound annotation: its id, its type, the offsets of one or more fragments, and its text. */
const TEXT_BOUND = /^T\S*\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*))?$/s;

interface StandoffDocument {
  file: DataFile;
  text?: string;
  spans: RawSpan[];
  /** The lines of the spans that have several fragments. */
  discontinuousLines: number[];
}

/** The names of the `.ann` files in `path`; undefined unless `path` is a directory. */
function listAnnotationFiles(reader: Reader, path: string): string[] | undefined {
  const directory = reader.locate(path);
  if (!tryStat(directory)?.isDirectory()) return undefined;
  return readdirSync(directory)
    .filter((name) => EXTENSION.test(name) && !name.startsWith("."))
    .sort();
}

/** Whether `path` is an annotation file in brat's standoff format, or a directory of them. */
export async function isStandoff(reader: Reader, path: string): Promise<boolean> {
  const files = listAnnotationFiles(reader, path);
  if (files) return files.length > 0;
  const lines = (await reader.readHead(path)).split(/[\r\n]+/, 50).filter((line) => line.trim());
  // A document may have no annotations.
  if (lines.length === 0) return EXTENSION.test(path) && tryStat(reader.locate(path)) !== undefined;
  return /^[TREAMN#*]\S*\t/.test(lines[0]) && lines.some((line) => TEXT_BOUND.test(line));
}

async function readDocument(reader: Reader, path: string): Promise<StandoffDocument> {
  const file = reader.file(path);
  const textPath = path.replace(/(\.[^./]*)?$/, ".txt");
  const hasText = textPath !== path && tryStat(reader.locate(textPath)) !== undefined;
  const document: StandoffDocument = { file, spans: [], discontinuousLines: [] };
  await file.forEachLine((excerpt, line) => {
    // Relations, events, attributes and notes have no offsets.
    if (!/^T\d/.test(excerpt)) return;
    const [, type, fragments, text] = TEXT_BOUND.exec(excerpt.trimEnd()) ?? [];
    if (!type)
      throw file.createInputError('expected "T1", a tab, "TYPE START END", a tab and the text.', { line, excerpt });
    const offsets = fragments.split(/[ ;]/).map(Number);
    const isDiscontinuous = offsets.length > 2;
    if (isDiscontinuous) document.discontinuousLines.push(line);
    const [start, end] = isDiscontinuous ? [Math.min(...offsets), Math.max(...offsets)] : offsets;
    document.spans.push({ start, end, type, text: isDiscontinuous ? undefined : text });
  });
  return { ...document, text: hasText ? await reader.text(textPath) : undefined };
}

/** An example for each `.ann` file, with the text of the `.txt` file of the same name. */
export async function readStandoff(reader: Reader, path: string): Promise<AnnotationColumn> {
  const files = listAnnotationFiles(reader, path);
  const documents: StandoffDocument[] = [];
  for (const file of files?.map((name) => posix.join(path, name)) ?? [path])
    documents.push(await readDocument(reader, file));

  const discontinuous = documents.flatMap(({ file, discontinuousLines }) =>
    discontinuousLines.map((line) => ({ file, line })),
  );
  if (discontinuous.length > 0) {
    const [{ file, line }] = discontinuous;
    const message = `this span has several fragments. In all, ${formatCountWithNoun(discontinuous.length, "such span")} counted from the first offset to the last.`;
    reader.warn(file.createInputError(message, { line }).diagnostic);
  }
  return {
    name: path,
    count: documents.length,
    ids: files?.map((file) => file.replace(EXTENSION, "")),
    getAnnotation: (row) => ({ spans: documents[row].spans }),
    getWords: () => undefined,
    getText: (row) => documents[row].text,
    getLocation: async (row) => ({ file: documents[row].file.path }),
    createInputError: async (row, { message, fix }) => documents[row].file.createInputError(message, { fix }),
  };
}
