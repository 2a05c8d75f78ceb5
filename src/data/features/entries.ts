import { ensureCapacity } from "../../core/collections/capacity.ts";
import type { FeatureMatrix } from "../../core/features.ts";
import { createDataView, PADDING } from "../tables/text-store.ts";
import { COMMA, POINT, readDecimal } from "../values/decimals.ts";
import { isJsonObject, type Json } from "../values/json.ts";
import { NameTable } from "./name-table.ts";

const [TAB, SPACE, QUOTE, COLON, BACKSLASH, CLOSE] = Buffer.from('\t ":\\}');
const [TRUE, FALSE] = ["true", "false"].map((word) => Buffer.from(word));
/** The entry index of a feature that did not fire. Only its name is recorded. */
const NO_ENTRY = -1;

/** The features that fired, gathered line by line. */
export class FeatureEntries {
  count = 0;
  private readonly names = new NameTable();
  private codes = new Int32Array(1 << 12);
  private values = new Float64Array(1 << 12);
  private tokens?: Int32Array;
  private line = Buffer.alloc(0);
  private view = createDataView(this.line);
  private readonly decimal = new Float64Array(1);
  private pendingLookups = new Int32Array(0);

  /** Any JSON that a line's "features" may hold: an object, a list of names, or a list with one of those per token. */
  addJson(features: Json): void {
    if (!Array.isArray(features) || !features.some((item) => typeof item === "object")) {
      this.addNamed("", features, -1);
      return;
    }
    this.tokens ??= new Int32Array(this.codes.length).fill(-1);
    for (const [token, item] of features.entries()) this.addNamed("", item, token);
  }

  /**
   * Reads the flat object that `text` starts with, and returns the text after it. Undefined, having added nothing, if it is
   * anything else. JSON.parse takes several times as long over objects that share few keys.
   */
  scanObject(text: string): string | undefined {
    if (this.line.length < 3 * text.length + PADDING) {
      this.line = Buffer.allocUnsafe(4 * text.length + PADDING);
      this.view = createDataView(this.line);
      this.pendingLookups = new Int32Array(text.length);
    }
    const { line, pendingLookups } = this;
    const length = line.write(text);
    line[length] = 0;
    const initialCount = this.count;
    let pending = 0;
    let offset = skipSpaces(line, 1);
    while (offset < length && line[offset] === QUOTE) {
      const nameStart = offset + 1;
      for (offset++; offset < length && line[offset] !== QUOTE && line[offset] !== BACKSLASH;) offset++;
      const hasEscapes = line[offset] === BACKSLASH;
      const nameEnd = hasEscapes ? findValueEnd(line, nameStart - 1, length) - 1 : offset;
      offset = skipSpaces(line, nameEnd + 1);
      if (offset >= length || line[offset] !== COLON) break;
      const valueStart = skipSpaces(line, offset + 1);
      offset = findValueEnd(line, valueStart, length);
      const number = hasEscapes ? NaN : this.parseNumberAt(valueStart, offset);
      if (!Number.isNaN(number)) {
        pendingLookups[pending++] = nameStart;
        pendingLookups[pending++] = nameEnd;
        pendingLookups[pending++] = number === 0 ? NO_ENTRY : this.count;
        this.add(0, number, -1);
      } else if (!this.addRawMember(line.toString("utf8", nameStart - 1, offset))) break;
      offset = skipSpaces(line, offset);
      if (offset < length && line[offset] === CLOSE) {
        this.names.lookUpCodes(line, pendingLookups, pending, this.codes);
        return line.toString("utf8", offset + 1, length);
      }
      if (line[offset] !== COMMA) break;
      offset = skipSpaces(line, offset + 1);
    }
    this.count = initialCount;
    return undefined;
  }

  /** The entries from `starts[row]` to `ends[row]` become those of each row. */
  buildMatrix(starts: Uint32Array, ends: Uint32Array): FeatureMatrix {
    const offsets = new Uint32Array(starts.length + 1);
    for (let row = 0; row < starts.length; row++) offsets[row + 1] = offsets[row] + ends[row] - starts[row];
    const total = offsets[starts.length];
    const inOrder = starts.every((start, row) => start === offsets[row] || start === ends[row]);
    function reorderItems<Items extends Int32Array | Float64Array>(items: Items): Items {
      if (inOrder) return items.subarray(0, total) as Items;
      const copy = items.slice(0, total) as Items;
      for (let row = 0; row < starts.length; row++) copy.set(items.subarray(starts[row], ends[row]), offsets[row]);
      return copy;
    }
    const { names } = this.names;
    return {
      names,
      offsets,
      codes: reorderItems(this.codes),
      values: reorderItems(this.values),
      tokens: this.tokens && reorderItems(this.tokens),
    };
  }

  /** Returns NaN unless the range is a decimal or a Boolean. */
  private parseNumberAt(start: number, end: number): number {
    const { line, view, decimal } = this;
    if (end > start && readDecimal(view, start, POINT, decimal, 0) === end) return decimal[0];
    if (end - start === 4 && line.readInt32LE(start) === TRUE.readInt32LE()) return 1;
    return end - start === 5 && line[start] === FALSE[0] && line.readInt32LE(start + 1) === FALSE.readInt32LE(1)
      ? 0
      : NaN;
  }

  private addRawMember(member: string): boolean {
    try {
      this.addNamed("", JSON.parse(`{${member}}`), -1);
      return true;
    } catch {
      return false;
    }
  }

  /** As scikit-learn's DictVectorizer names them; and a nested object's keys follow a colon, as in CRFsuite. */
  private addNamed(name: string, value: Json, token: number): void {
    if (typeof value === "string") this.add(this.names.getCode(name ? `${name}=${value}` : value), 1, token);
    else if (Array.isArray(value)) for (const item of value) this.addNamed(name, String(item), token);
    else if (!isJsonObject(value)) this.add(this.names.getCode(name), Number(value), token);
    else for (const key in value) this.addNamed(name ? `${name}:${key}` : key, value[key], token);
  }

  private add(code: number, value: number, token: number): void {
    if (value === 0) return;
    if (this.count === this.codes.length) {
      this.codes = ensureCapacity(this.codes, this.count + 1);
      this.values = ensureCapacity(this.values, this.count + 1);
      this.tokens &&= ensureCapacity(this.tokens, this.count + 1);
    }
    if (this.tokens) this.tokens[this.count] = token;
    this.codes[this.count] = code;
    this.values[this.count++] = value;
  }
}

function skipSpaces(line: Buffer, start: number): number {
  let offset = start;
  while (line[offset] === SPACE || line[offset] === TAB) offset++;
  return offset;
}

function findValueEnd(line: Buffer, start: number, length: number): number {
  let offset = start;
  if (line[offset] === QUOTE) {
    for (offset++; offset < length && line[offset] !== QUOTE; offset++) if (line[offset] === BACKSLASH) offset++;
    return offset + 1;
  }
  while (offset < length && line[offset] !== COMMA && line[offset] !== CLOSE) offset++;
  return offset;
}
