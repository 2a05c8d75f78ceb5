// Maps the fields of a Parquet schema to the SQL expressions that read them as table columns.
import { type Database, isDataError, quoteIdentifier } from "../tables/database.ts";

export interface ParquetField {
  name: string;
  /** The DuckDB type of `expression`. */
  type: string;
  expression: string;
}

export interface ParquetSource {
  database: Database;
  paths: readonly string[];
  rowCount: number;
}

const SPARK_VECTOR = "STRUCT(type TINYINT, size INTEGER, indices INTEGER[], values DOUBLE[])";
/** Larger sparse vectors hold features, not scores, and would take too much memory as dense lists. */
const MAX_DENSE_LENGTH = 1000;
const MAX_DENSE_VALUES = 200_000_000;

/** Old writers do not annotate strings, so `binaryAsString` is how their text is read. */
export function buildScan(paths: readonly string[], binaryAsString = true): string {
  const parameters = paths.map((_, index) => `$${index + 1}`);
  return `read_parquet([${parameters}], union_by_name = true, hive_partitioning = false, binary_as_string = ${binaryAsString})`;
}

/** The fields of the schema, with binary ones unresolved: their type contains BLOB. */
export function describeFields(
  { database, paths }: Omit<ParquetSource, "rowCount">,
  parent?: ParquetField,
): Promise<ParquetField[]> {
  const [namePrefix, expressionPrefix] = parent ? [`${parent.name}.`, `${parent.expression}.`] : ["", ""];
  const sql = `DESCRIBE SELECT ${parent ? `unnest(${parent.expression})` : "*"} FROM ${buildScan(paths, false)}`;
  return database.query(sql, paths, (result) => {
    const types = result.texts(1);
    return result.texts(0).map((name, index) => ({
      name: namePrefix + name,
      type: types[index] ?? "",
      expression: expressionPrefix + quoteIdentifier(name ?? ""),
    }));
  });
}

/** Omits binary data, keeps the other members of a struct that has some, and makes lists of Spark's vectors. */
export async function resolveFields(source: ParquetSource, fields: readonly ParquetField[]): Promise<ParquetField[]> {
  const resolved: ParquetField[] = [];
  for (const field of fields) {
    if (field.type.replaceAll('"', "") === SPARK_VECTOR) resolved.push(await resolveSparkVector(source, field));
    else if (!/\bBLOB\b/.test(field.type) || (await isText(source, field))) resolved.push(field);
    else if (/^STRUCT.*\)$/s.test(field.type))
      resolved.push(...(await resolveFields(source, await describeFields(source, field))));
  }
  return resolved;
}

/** Whether every binary value in `field` is UTF-8. */
async function isText({ database, paths }: ParquetSource, { expression }: ParquetField): Promise<boolean> {
  try {
    await database.run(`SELECT max(hash(${expression})) FROM ${buildScan(paths)}`, paths);
    return true;
  } catch (error) {
    if (isDataError(error) && error.message.includes("Invalid string encoding")) return false;
    throw error;
  }
}

/** A vector of `type` 1 is dense. One of `type` 0 has zeros at the positions below `size` that `indices` omits. */
async function resolveSparkVector(source: ParquetSource, field: ParquetField): Promise<ParquetField> {
  const { database, paths, rowCount } = source;
  const [type, size, indices, values] = ["type", "size", "indices", "values"].map(
    (member) => `${field.expression}.${quoteIdentifier(member)}`,
  );
  const sql = `SELECT coalesce(max(${size}), 0)::DOUBLE FROM ${buildScan(paths)}`;
  const maxLength = await database.query(sql, paths, (result) => result.numbers()[0]);
  if (maxLength > MAX_DENSE_LENGTH || maxLength * rowCount > MAX_DENSE_VALUES) return field;
  const dense = `list_transform(range(${size}), lambda vector_index: coalesce(${values}[list_position(${indices}, vector_index)], 0))`;
  return { name: field.name, type: "DOUBLE[]", expression: `CASE WHEN ${type} = 0 THEN ${dense} ELSE ${values} END` };
}
