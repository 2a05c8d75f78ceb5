import { createTableExamples } from "../../../../data/examples.ts";
import { findColumn, roleNames } from "../../../../data/joining/column-names.ts";
import { MemoryColumn } from "../../../../data/tables/memory-column.ts";
import { ColumnTable, INDEX } from "../../../../data/tables/table.ts";
import type { Examples, JoinedTables, Reader, Table } from "../../../../data/types.ts";
import type { AnnotationColumn } from "../annotation-column.ts";
import { containsTokenLists, parseAnnotation, parseWords } from "./cells.ts";
import { findTokensColumn } from "./roles.ts";

interface ColumnOptions {
  text?: string;
  id?: string;
  /** As in `JoinedModel`. */
  rowInTable?: Int32Array;
}

/** Without `column`, no row has an annotation. */
export async function readAnnotationColumn(
  table: Table,
  column: string | undefined,
  { text = findColumn(table.roleColumns, roleNames.text), id, rowInTable }: ColumnOptions = {},
): Promise<AnnotationColumn> {
  // The column that is named as the text may list tokens.
  const listsTokens = text !== undefined && containsTokenLists(table.sample(text));
  const [annotations, tokens, texts] = await Promise.all(
    [column, listsTokens ? text : findTokensColumn(table), listsTokens ? undefined : text].map((name) =>
      name === undefined ? [] : table.texts(name),
    ),
  );
  const getTableRow = (row: number): number => rowInTable?.[row] ?? row;
  return {
    name: table.name,
    count: rowInTable?.length ?? table.rowCount,
    ids: id === undefined ? undefined : await table.texts(id),
    getAnnotation(row) {
      const cell = annotations[getTableRow(row)];
      return cell ? parseAnnotation(cell) : undefined;
    },
    getWords(row) {
      const cell = tokens[getTableRow(row)];
      return cell ? parseWords(cell) : undefined;
    },
    getText: (row) => texts[getTableRow(row)] ?? undefined,
    getLocation: (row) => table.getLocation(getTableRow(row)),
    createInputError: (row, { message, fix }) => table.createInputError(getTableRow(row), message, fix),
  };
}

/** The table's examples, with the text that their spans' offsets refer to. */
export function createSpanExamples(
  reader: Reader,
  joined: JoinedTables,
  text: string | undefined,
  texts: readonly string[],
): Promise<Examples> {
  const { table, roles, models } = joined;
  if (!(table instanceof ColumnTable)) return joined.examples();
  const { id, time, gold } = roles.examples;
  const textColumn = text ?? findTokensColumn(table) ?? "text";
  const predictions = models.flatMap((model) => (model.table === table ? (model.predictionColumn ?? []) : []));
  const used = new Set([INDEX, id, gold, textColumn, findTokensColumn(table), ...predictions]);
  const others = table.columns.filter((name) => name !== textColumn).map((name) => [name, table.column(name)] as const);
  const tableWithText = new ColumnTable({
    file: table.file,
    name: table.name,
    rowCount: table.rowCount,
    columns: [...others, [textColumn, new MemoryColumn(texts)]],
    getOrigin: (row) => table.getOrigin(row),
  });
  return createTableExamples(
    tableWithText,
    { id, time, text: [textColumn], metadata: table.columns.filter((name) => !used.has(name)) },
    reader,
  );
}
