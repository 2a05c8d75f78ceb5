// An example's identity is its id or, without one, a hash of its inputs. Notes and run history store these hashes, so
// every constant here, and `writeFingerprint`, is part of their formats.
import { isModelName, isScoreName, toColumnKey } from "./joining/column-names.ts";
import { computeFingerprints, groupConcatenated, groupFingerprints, writeFingerprint } from "./tables/fingerprints.ts";
import { INDEX } from "./tables/table.ts";
import { createDataView, packTexts } from "./tables/text-store.ts";
import type { Examples, PackedTexts } from "./types.ts";

/** What to store in order to find an example in a later version of its file. */
export interface ExampleIdentity {
  /** Absent if the examples have no ids. */
  id?: string;
  /** The column that `id` came from. If absent, `id` is looked up in whichever column holds the ids. */
  idColumn?: string;
  /**
   * 16 hexadecimal digits, then `-2`, `-3`… from the second example with equal inputs. It is given beside an id too, so
   * that the example is still found after another id column is selected.
   */
  inputs?: string;
}

/** A 64-bit hash per row, as two words. It is 0 for a row with no content. */
export type RowHashes = Uint32Array;

/** Limits the cost on a wide table. Columns are taken in order of name. */
const MAX_INPUT_COLUMNS = 32;
/** Metadata that a run writes, and that can therefore differ between two results on one example. */
const OUTPUT_NAME =
  /(^|_)(pred(icted|ictions?)?|probs?|probability|logits?|confidence|loss|errors?|residuals?|(in)?correct|latency|elapsed|epoch|run|model)(_|$)/;
/** Up to this many ids are searched one by one, which is faster than fetching the column. */
const MAX_SEARCHED_IDS = 20;

const inputHashCache = new WeakMap<Examples, Promise<RowHashes>>();

/**
 * Whether version 1 of the notes and the run history knew these examples by their ids. It knew them by row number if
 * only a word of the column's name marks it as the id, which is the case when that column is also metadata.
 */
export function hadIdsInVersion1({ idColumn, metadata }: Examples): boolean {
  return idColumn !== undefined && !metadata.some(({ name }) => name === idColumn);
}

export async function getIdentities(examples: Examples, rows: ArrayLike<number>): Promise<ExampleIdentity[]> {
  const { idColumn } = examples;
  const [ids, hashes] = await Promise.all([examples.ids(rows), getInputHashes(examples)]);
  const occurrences = countOccurrences(hashes);
  return Array.from(rows, (row, index) => {
    const digits = [0, 1].map((word) => hashes[2 * row + word].toString(16).padStart(8, "0")).join("");
    const inputs = occurrences[row] > 1 ? `${digits}-${occurrences[row]}` : digits;
    return idColumn === undefined ? { inputs } : { id: ids[index], idColumn, inputs };
  });
}

/**
 * Returns the row of each identity, or -1 if its example is gone. An id from the current id column decides alone.
 * Otherwise the inputs decide, and then an id from another column, which may only have been renamed.
 */
export async function findRows(examples: Examples, identities: readonly ExampleIdentity[]): Promise<Int32Array> {
  const { idColumn } = examples;
  const rows = new Int32Array(identities.length).fill(-1);
  const hasCurrentId = (identity: ExampleIdentity): boolean =>
    idColumn !== undefined && identity.id !== undefined && (identity.idColumn ?? idColumn) === idColumn;

  const byInputs = [...identities.keys()].filter((index) => !hasCurrentId(identities[index]));
  const inputRows = await findRowsByInputs(
    examples,
    byInputs.map((index) => identities[index].inputs),
  );
  for (const [position, index] of byInputs.entries()) rows[index] = inputRows[position];
  if (idColumn === undefined) return rows;

  // If the inputs found any example, the other id column is a different key, and its ids mean nothing in this one.
  const mayBeRenamed = inputRows.every((row) => row < 0);
  const ids = identities.map((identity) => (mayBeRenamed || hasCurrentId(identity) ? identity.id : undefined));
  const rowById = await findRowsById(examples, new Set(ids.filter((id) => id !== undefined)));
  return rows.map((row, index) => rowById.get(ids[index]) ?? row);
}

async function findRowsById(
  examples: Examples,
  ids: ReadonlySet<string>,
): Promise<Map<string | undefined, number | undefined>> {
  const rowById = new Map<string | undefined, number | undefined>();
  if (ids.size <= MAX_SEARCHED_IDS) for (const id of ids) rowById.set(id, await examples.findRow(id));
  else {
    const allIds = await examples.ids();
    for (let row = allIds.length - 1; row >= 0; row--) if (ids.has(allIds[row])) rowById.set(allIds[row], row);
  }
  return rowById;
}

async function findRowsByInputs(examples: Examples, keys: readonly (string | undefined)[]): Promise<number[]> {
  const parsed = keys.map((key) => /^([\da-f]{8})([\da-f]{8})(?:-(\d+))?$/.exec(key ?? ""));
  if (parsed.every((match) => !match)) return keys.map(() => -1);
  const hashes = await getInputHashes(examples);
  const targets = new Uint32Array(parsed.flatMap((match) => [1, 2].map((word) => parseInt(match?.[word] ?? "0", 16))));
  const { codes, firstRows } = groupConcatenated(targets, hashes);
  const rowsByCode = Array.from({ length: Math.min(firstRows.length, keys.length) + 1 }, (): number[] => []);
  for (let row = 0; row < examples.count; row++) rowsByCode[codes[keys.length + row] + 1]?.push(row);
  return parsed.map((match, index) => (match && rowsByCode[codes[index] + 1][Number(match[3] ?? 1) - 1]) ?? -1);
}

/** For each row of `after`, the row of `before` with the same hash and occurrence, or -1. */
export function matchRows(before: RowHashes, after: RowHashes): Int32Array {
  const beforeCount = before.length / 2;
  const matches = new Int32Array(after.length / 2);
  if (Buffer.compare(toBytes(before), toBytes(after)) === 0) return matches.map((_, row) => row);
  const { codes, firstRows } = groupConcatenated(before, after);
  // A linked list of the unmatched rows of each code, in row order. Codes start at -1.
  const heads = new Int32Array(firstRows.length + 1).fill(-1);
  const nextRows = new Int32Array(beforeCount);
  for (let row = beforeCount - 1; row >= 0; row--) {
    nextRows[row] = heads[codes[row] + 1];
    heads[codes[row] + 1] = row;
  }
  for (let row = 0; row < matches.length; row++) {
    const code = codes[beforeCount + row] + 1;
    matches[row] = heads[code];
    if (heads[code] >= 0) heads[code] = nextRows[heads[code]];
  }
  return matches;
}

function toBytes(words: Uint32Array): Uint8Array {
  return new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
}

const occurrenceCache = new WeakMap<RowHashes, Int32Array>();

/** For each row, 1 plus the number of earlier rows with the same hash. */
export function countOccurrences(hashes: RowHashes): Int32Array {
  const cached = occurrenceCache.get(hashes);
  if (cached) return cached;
  const { codes, firstRows } = groupFingerprints(hashes);
  const counts = new Int32Array(firstRows.length + 1);
  const occurrences = codes.map((code) => ++counts[code + 1]);
  occurrenceCache.set(hashes, occurrences);
  return occurrences;
}

/** Undefined if the examples have no ids. */
export async function getIdHashes(examples: Examples): Promise<RowHashes | undefined> {
  return examples.idColumn === undefined ? undefined : hashTexts(await examples.packedTexts(examples.idColumn));
}

/**
 * Hashes the text or, without text, the input columns; never the gold or a prediction. With no inputs at all, every hash
 * is 0, so the occurrence is the row number.
 */
export function getInputHashes(examples: Examples): Promise<RowHashes> {
  const hashes =
    inputHashCache.get(examples) ??
    (examples.textColumns.length > 0 ? examples.packedTexts().then(hashTexts) : hashInputColumns(examples));
  inputHashCache.set(examples, hashes);
  return hashes;
}

const CARRIAGE_RETURN = 13;
const SPACE = 32;

/** Ignores surrounding white space and carriage returns, which depend on the file format and the platform. */
export function hashTexts({ bytes, offsets }: PackedTexts): RowHashes {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const view = createDataView(bytes);
  const hashes = new Uint32Array(2 * (offsets.length - 1));
  let nextReturn = buffer.indexOf(CARRIAGE_RETURN);
  for (let row = 0; row + 1 < offsets.length; row++) {
    let start = offsets[row];
    let end = offsets[row + 1];
    while (start < end && bytes[start] <= SPACE) start++;
    while (start < end && bytes[end - 1] <= SPACE) end--;
    if (nextReturn >= 0 && nextReturn < start) nextReturn = buffer.indexOf(CARRIAGE_RETURN, start);
    if (nextReturn < 0 || nextReturn >= end) writeFingerprint(view, start, end, hashes, row);
    else {
      const text = buffer.toString("utf8", start, end).replaceAll("\r", "");
      writeFingerprint(createDataView(Buffer.from(`${text}\0\0\0`)), 0, Buffer.byteLength(text), hashes, row);
    }
  }
  return hashes;
}

/** Sums a hash of each cell and its column name, so the order of columns has no effect. */
async function hashInputColumns(examples: Examples): Promise<RowHashes> {
  const kinds = new Map(examples.metadata.map(({ name, kind }) => [name, kind]));
  // The id column was metadata until it was selected, and selecting it must not change the hash.
  const columns = [...new Set([...kinds.keys(), examples.idColumn ?? []].flat())]
    .filter(
      (name) => name !== INDEX && !isScoreName(name) && !isModelName(name) && !OUTPUT_NAME.test(toColumnKey(name)),
    )
    .sort()
    .slice(0, MAX_INPUT_COLUMNS);
  const sums = new Uint32Array(2 * examples.count);
  for (const name of columns) {
    const kind = kinds.get(name);
    const field = kind === "number" || kind === "date" ? await examples.field(name) : undefined;
    const cells =
      field && "numbers" in field ? hashNumbers(field.numbers) : hashCells(await examples.packedTexts(name));
    const salt = computeFingerprints(packTexts([toColumnKey(name)]));
    for (let word = 0; word < sums.length; word += 2) {
      if (cells[word] === 0 && cells[word + 1] === 0) continue;
      sums[word] += mixBits(cells[word] ^ salt[0]);
      sums[word + 1] += mixBits(cells[word + 1] ^ salt[1]);
    }
  }
  return sums;
}

function mixBits(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  return Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
}

const numberView = new DataView(new ArrayBuffer(8));

/** Fractions are rounded to single precision, because writers print different numbers of digits. */
function hashNumber(value: number, hashes: RowHashes, row: number): void {
  numberView.setFloat64(0, (Number.isInteger(value) ? value : Math.fround(value)) + 0, true);
  writeFingerprint(numberView, 0, 8, hashes, row);
}

function hashNumbers(numbers: Float64Array): RowHashes {
  const hashes = new Uint32Array(2 * numbers.length);
  for (let row = 0; row < numbers.length; row++) if (!Number.isNaN(numbers[row])) hashNumber(numbers[row], hashes, row);
  return hashes;
}

/** A longer cell is not read as a number or a Boolean. */
const MAX_SCALAR_BYTES = 25;
const SCALAR_FIRST_BYTES = new Set(Buffer.from("-.0123456789tTfF"));

/** A number or a Boolean hashes by its value, so `1.0` equals `1` and `True` equals `true`. */
function hashCells(cells: PackedTexts): RowHashes {
  const { bytes, offsets } = cells;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const hashes = hashTexts(cells);
  for (let row = 0; row + 1 < offsets.length; row++) {
    const length = offsets[row + 1] - offsets[row];
    if (length === 0 || length > MAX_SCALAR_BYTES || !SCALAR_FIRST_BYTES.has(bytes[offsets[row]])) continue;
    const cell = buffer.toString("latin1", offsets[row], offsets[row + 1]);
    const value = /^(true|false)$/i.test(cell) ? Number(cell.length === 4) : Number(cell);
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) hashNumber(value, hashes, row);
  }
  return hashes;
}
