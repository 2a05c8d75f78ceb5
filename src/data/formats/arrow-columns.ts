// Converts decoded Arrow values to table columns, with the cells that the same table has as Parquet.
import { isUtf8 } from "node:buffer";
import { type DataType, Type } from "@uwdata/flechette";
import { allocateSharedNumbers, type Column } from "../tables/column.ts";
import { MemoryColumn, VectorColumn } from "../tables/memory-column.ts";
import { TextColumn } from "../tables/text-column.ts";
import { TextStore } from "../tables/text-store.ts";
import { formatTimestamp } from "../values/dates.ts";

const binaryTypes = new Set<number>([Type.Binary, Type.LargeBinary, Type.BinaryView, Type.FixedSizeBinary]);
const listTypes = new Set<number>([Type.List, Type.LargeList, Type.FixedSizeList, Type.ListView, Type.LargeListView]);

/** Binary data yields no column, and a struct that contains some yields a column for each other member. */
export function convertColumn(
  name: string,
  type: DataType,
  values: Iterable<unknown>,
  rowCount: number,
): [name: string, column: Column][] {
  if (type.typeId === Type.Dictionary) return convertColumn(name, type.dictionary, values, rowCount);
  if (type.typeId === Type.Float) return [[name, createNumberColumn(values as Iterable<number | null>, rowCount)]];
  if (binaryTypes.has(type.typeId)) {
    const cells = Array.from(values as Iterable<Uint8Array | null>);
    if (!cells.every((cell) => cell === null || isUtf8(cell))) return [];
    return [[name, createTextColumn(cells, (cell) => Buffer.from(cell as Uint8Array).toString())]];
  }
  if (containsBinary(type)) {
    if (type.typeId !== Type.Struct) return [];
    const structs = Array.from(values as Iterable<Record<string, unknown> | null>);
    return type.children.flatMap((child) => {
      const members = structs.map((struct) => struct?.[child.name] ?? null);
      return convertColumn(`${name}.${child.name}`, child.type, members, rowCount);
    });
  }
  const isFloatList = listTypes.has(type.typeId) && getChildTypes(type)[0].typeId === Type.Float;
  const vectors = isFloatList && createVectorColumn(values as Iterable<ArrayLike<number | null> | null>, rowCount);
  return [[name, vectors || createTextColumn(values, getFormatter(type))]];
}

function getChildTypes(type: DataType): DataType[] {
  return "children" in type ? type.children.map((child) => child.type) : [];
}

function containsBinary(type: DataType): boolean {
  return binaryTypes.has(type.typeId) || getChildTypes(type).some(containsBinary);
}

function getFormatter(type: DataType): (value: unknown) => string {
  if (type.typeId === Type.Date || type.typeId === Type.Timestamp) return (value) => formatTimestamp(Number(value));
  if (type.typeId === Type.Decimal) return (value) => Number(value).toFixed(Math.max(0, type.scale));
  if (getChildTypes(type).length === 0) return String;
  return (value) => (typeof value === "object" ? JSON.stringify(toJson(value, type)) : String(value));
}

function toJson(value: unknown, type: DataType): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== "object" || value === null) return value;
  if (type.typeId === Type.Struct) {
    const struct = value as Record<string, unknown>;
    return Object.fromEntries(type.children.map((child) => [child.name, toJson(struct[child.name], child.type)]));
  }
  const [itemType = type] = getChildTypes(type);
  if (type.typeId === Type.Map) {
    const [, valueType] = getChildTypes(itemType);
    return Object.fromEntries((value as unknown[][]).map(([key, item]) => [key, toJson(item, valueType)]));
  }
  return Array.from(value as ArrayLike<unknown>, (item) => toJson(item, itemType));
}

function createNumberColumn(values: Iterable<number | null>, rowCount: number): Column {
  const numbers = allocateSharedNumbers(rowCount);
  let row = 0;
  for (const value of values) numbers[row++] = value ?? NaN;
  return new MemoryColumn(numbers);
}

function createTextColumn(values: Iterable<unknown>, format: (value: unknown) => string): Column {
  const store = new TextStore();
  for (const value of values) store.add(value === null || value === undefined ? "" : format(value));
  return new TextColumn(store);
}

/** Undefined unless every row has a list, and all have the same length. */
function createVectorColumn(lists: Iterable<ArrayLike<number | null> | null>, rowCount: number): Column | undefined {
  let length: number | undefined;
  for (const list of lists) {
    length ??= list?.length;
    if (!list || list.length !== length) return undefined;
  }
  if (!length) return undefined;
  const positions = Array.from({ length }, () => allocateSharedNumbers(rowCount));
  let row = 0;
  for (const list of lists as Iterable<ArrayLike<number | null>>) {
    for (let position = 0; position < length; position++) positions[position][row] = list[position] ?? NaN;
    row++;
  }
  return new VectorColumn(positions);
}
