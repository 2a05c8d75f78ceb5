import type { Mask } from "../../core/collections/rows.ts";
import { NameTable } from "../features/name-table.ts";
import type { PackedTexts } from "../types.ts";

const [OPEN, CLOSE, COMMA, SPACE, DOUBLE, SINGLE, BACKSLASH, ZERO, NINE] = Buffer.from("[], \"'\\09");
/** Items are looked up in batches, so that their memory accesses overlap. */
const BATCH_SIZE = 1024;

/** The items of row r are `codes[offsets[r] .. offsets[r + 1]]`, as indexes into `items`. */
export interface ItemLists {
  offsets: Uint32Array;
  codes: Int32Array;
  items: string[];
  /** The rows that hold a list, even an empty one. */
  hasList: Mask;
}

/**
 * Reads lists as JSON and Python write them, of integers or of names with no escapes, and makes no string of a
 * cell: among a million sets of labels, most differ. Undefined if any cell is neither such a list nor empty.
 */
export function scanSimpleLists({ bytes: packed, offsets: starts }: PackedTexts): ItemLists | undefined {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.byteLength);
  const hasList = new Uint8Array(starts.length - 1);
  const offsets = new Uint32Array(starts.length);
  // An item takes two bytes at least. What is never written takes no memory.
  const codes = new Int32Array(bytes.length >>> 1);
  const table = new NameTable();
  const pendingLookups = new Int32Array(3 * BATCH_SIZE);
  let pendingLength = 0;
  let count = 0;
  for (let row = 0; row < hasList.length; row++) {
    const last = starts[row + 1] - 1;
    hasList[row] = Number(last >= starts[row]);
    if (hasList[row] && (bytes[starts[row]] !== OPEN || bytes[last] !== CLOSE)) return undefined;
    for (let offset = starts[row] + 1; offset < last;) {
      const end = findItemEnd(bytes, offset, last);
      if (end === offset) return undefined;
      const quotes = Number(bytes[offset] < ZERO);
      pendingLookups[pendingLength++] = offset + quotes;
      pendingLookups[pendingLength++] = end - quotes;
      pendingLookups[pendingLength++] = count++;
      if (pendingLength === pendingLookups.length) {
        table.lookUpCodes(bytes, pendingLookups, pendingLength, codes);
        pendingLength = 0;
      }
      if (end < last && bytes[end] !== COMMA) return undefined;
      offset = bytes[end + 1] === SPACE ? end + 2 : end + 1;
    }
    offsets[row + 1] = count;
  }
  table.lookUpCodes(bytes, pendingLookups, pendingLength, codes);
  return { offsets, codes: codes.subarray(0, count), items: table.names, hasList };
}

/** Just past the number or quoted name at `start`; `start` itself if neither is there. */
function findItemEnd(bytes: Buffer, start: number, limit: number): number {
  const first = bytes[start];
  let offset = start;
  if (first !== DOUBLE && first !== SINGLE) {
    while (bytes[offset] >= ZERO && bytes[offset] <= NINE) offset++;
    return offset;
  }
  for (offset++; offset < limit && bytes[offset] !== BACKSLASH; offset++)
    if (bytes[offset] === first) return offset + 1;
  return start;
}
