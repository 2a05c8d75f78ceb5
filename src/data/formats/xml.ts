import { SaxesParser } from "saxes";
import type { DataFile } from "../files/data-file.ts";
import { limits } from "../limits.ts";
import { createFileParts, type TableParts } from "../tables/table.ts";
import { TextStore } from "../tables/text-store.ts";
import type { MetadataColumn, TaggedRange } from "../types.ts";
import { parseDecimal } from "../values/numbers.ts";
import { RowBuilder } from "./row-builder.ts";

/** V8 copies a substring up to this long, and shares a longer one with its source. */
const MAX_COPIED_LENGTH = 12;

/** By the prefix of an element's name, the kind of its column. `Meta-` leaves that to the values. */
const kindsByPrefix: Record<string, MetadataColumn["kind"]> = { feat: "features", tree: "tree" };
const attributeColumns = new Map([
  ["eid", "EID"],
  ["gold", "GOLD"],
]);

/** `name:value` pairs between spaces, as a JSON object. A name alone has the value 1. */
export function convertFeatureVectorToJson(text: string): string {
  if (text.startsWith('{"')) return text;
  const entries = text
    .split(/\s+/)
    .filter(Boolean)
    .map((pair) => {
      const colon = pair.lastIndexOf(":");
      const value = colon > 0 ? parseDecimal(pair.slice(colon + 1)) : undefined;
      return `${JSON.stringify(value === undefined ? pair : pair.slice(0, colon))}:${JSON.stringify(value ?? 1)}`;
    });
  return `{${entries}}`;
}

/** `<example EID GOLD>` elements, with or without a root. saxes neither fetches nor expands declared entities. */
export async function readXml(file: DataFile): Promise<TableParts> {
  const examples = new ExampleCollector(file);
  let prolog = true;
  for await (const chunk of file.stream()) {
    // A fragment, which may have many roots, may have no declarations. Their line ends are kept, for the line numbers.
    const declarations = /<\?xml[^>]*>|<!DOCTYPE[^>[]*(\[[\s\S]*?\]\s*)?>/g;
    await examples.write(
      prolog ? chunk.replace(declarations, (declaration) => declaration.replace(/[^\n]/g, "")) : chunk,
    );
    prolog = false;
  }
  await examples.write(null);
  const { rows, kinds, texts } = examples;
  if (rows.lines.length === 0) throw file.createInputError("this XML has no <example> elements.");
  return {
    ...createFileParts(file, (row) => rows.lines[row]),
    ...rows.finish((value) => (typeof value === "number" ? texts.get(value) : value)),
    kinds,
    taggedRanges: (row) => examples.getRanges(row),
  };
}

class ExampleCollector {
  readonly rows: RowBuilder;
  readonly kinds = new Map<string, MetadataColumn["kind"] | undefined>();
  readonly texts = new TextStore();
  /** The start, end and tag of each mark, those of a row from `firstMarks[row]` on. */
  private readonly ranges: number[] = [];
  private readonly firstMarks: number[] = [];
  private readonly tags = new Map<string, number>();
  private readonly file: DataFile;
  private readonly parser = new SaxesParser({ fragment: true, xmlns: false } as const);
  private readonly columnOfElement = new Map<string, string>();
  private depth = 0;
  /** The depth of the open example, or 0. */
  private exampleDepth = 0;
  private exampleStart = 0;
  private tagLine = 1;
  private text = "";
  private marks: TaggedRange[] = [];
  private readonly openMarks: TaggedRange[] = [];

  constructor(file: DataFile) {
    this.file = file;
    this.rows = new RowBuilder(file.name);
    const addText = (text: string): void => {
      if (this.exampleDepth && this.depth > this.exampleDepth) this.text += text;
    };
    this.parser.on("text", addText);
    this.parser.on("cdata", addText);
    this.parser.on("opentagstart", () => {
      this.tagLine = this.parser.line;
    });
    this.parser.on("opentag", ({ name, attributes }) => this.open(name, attributes));
    this.parser.on("closetag", ({ name }) => this.close(name));
  }

  /** Null ends the file. */
  async write(chunk: string | null): Promise<void> {
    const { parser, file } = this;
    const line = parser.line;
    try {
      parser.write(chunk);
    } catch (error) {
      const errorLine = Math.max(line, parser.line);
      const reason = (error as Error).message.replace(/^\d+:\d+: |\.$/g, "");
      const description = chunk === null ? "is truncated" : "cannot be read";
      throw file.createInputError(`the XML ${description}: ${reason}.`, {
        line: errorLine,
        excerpt: await file.readLine(errorLine),
      });
    }
    if (parser.position - this.exampleStart > limits.rowLength) throw file.createRowLengthError(this.tagLine);
  }

  getRanges(row: number): TaggedRange[] {
    const words = this.ranges.slice(this.firstMarks[row], this.firstMarks[row + 1]);
    return Array.from({ length: words.length / 3 }, (_, mark) => {
      const [start, end, tag] = words.slice(3 * mark, 3 * mark + 3);
      return { start, end, tag: this.texts.get(tag) };
    });
  }

  private set(column: string, text: string): void {
    this.rows.set(column, text.length > MAX_COPIED_LENGTH ? this.texts.add(text) : text || null);
  }

  private open(name: string, attributes: Record<string, string>): void {
    if (++this.depth > limits.nesting) throw new Error(`it nests deeper than the limit of ${limits.nesting} levels`);
    if (name.toLowerCase() === "example" && !this.exampleDepth) {
      this.exampleDepth = this.depth;
      this.exampleStart = this.parser.position;
      this.rows.startRow(this.tagLine);
      this.firstMarks.push(this.ranges.length);
      for (const key in attributes) this.set(attributeColumns.get(key.toLowerCase()) ?? key, attributes[key]);
    } else if (this.exampleDepth && this.depth > this.exampleDepth + 1) {
      const mark = { start: this.text.length, end: 0, tag: name };
      this.marks.push(mark);
      this.openMarks.push(mark);
    }
  }

  private close(name: string): void {
    const level = this.depth-- - this.exampleDepth;
    if (!this.exampleDepth) return;
    if (level === 0) this.exampleDepth = 0;
    else if (level > 1) (this.openMarks.pop() as TaggedRange).end = this.text.length;
    else this.closeField(this.getColumnName(name));
  }

  private closeField(column: string): void {
    const text = this.text.trim();
    this.set(column, text);
    if (column === "Text" && this.marks.length > 0) {
      const indent = this.text.length - this.text.trimStart().length;
      const clampOffset = (offset: number): number => Math.min(Math.max(offset - indent, 0), text.length);
      for (const { start, end, tag } of this.marks) {
        if (!this.tags.has(tag)) this.tags.set(tag, this.texts.add(tag));
        this.ranges.push(clampOffset(start), clampOffset(end), this.tags.get(tag) as number);
      }
    }
    this.text = "";
    this.marks = [];
  }

  /** `Meta-X` is the column X. Feature vectors and trees keep their prefix, as they often share the rest. */
  private getColumnName(element: string): string {
    let column = this.columnOfElement.get(element);
    if (column === undefined) {
      const prefix = /^(meta|feat|tree)-/i.exec(element)?.[1].toLowerCase();
      column = element.toLowerCase() === "text" ? "Text" : element;
      if (prefix === "meta" && !/^meta-(text|eid|gold)$/i.test(element)) column = element.slice(5);
      if (prefix) this.kinds.set(column, kindsByPrefix[prefix]);
      this.columnOfElement.set(element, column);
    }
    return column;
  }
}
