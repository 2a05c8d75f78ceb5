import { getOrInsertComputed } from "../../../../core/collections/memoization.ts";
import { InputError } from "../../../../core/errors.ts";
import { findColumn } from "../../../../data/joining/column-names.ts";
import { formatList } from "../../../../data/message-format.ts";
import type { Cell, Table } from "../../../../data/types.ts";
import { normaliseLabel } from "../../../../data/values/labels.ts";
import { createTerm, type ParsedTerms, type Term } from "../terms.ts";

const columnNames = {
  child: ["child", "child_id", "id", "code", "concept", "concept_id", "term", "term_id", "hyponym", "subclass"],
  parent: ["parent", "parent_id", "parents", "is_a", "broader", "hypernym", "superclass"],
  name: ["name", "child_name", "label"],
  synonyms: ["synonyms", "synonym"],
};

function splitItems(cell: Cell | undefined): string[] {
  return cell?.split("|").flatMap((item) => normaliseLabel(item) || []) ?? [];
}

/** Reads one row per edge, or one per term with `|`-separated parents. A root has no row, or no parent. */
export async function readEdgeTable(table: Table): Promise<ParsedTerms> {
  const matchedColumns = Object.values(columnNames).map((names) => findColumn(table.columns, names));
  const hasHeader = matchedColumns[0] !== undefined && matchedColumns[1] !== undefined;
  const columns = hasHeader ? matchedColumns : table.columns.length === 2 ? table.columns : [];
  const [children = [], parents = [], names, synonyms] = await Promise.all(
    columns.map((column) => (column === undefined ? undefined : table.texts(column))),
  );

  const terms = new Map<string, Term>();
  const getOrCreateTerm = (id: string): Term => getOrInsertComputed(terms, id, () => createTerm(id));
  const addParents = (child: string, cell: Cell): Term => {
    const term = getOrCreateTerm(child);
    for (const parent of splitItems(cell)) term.parents.push(getOrCreateTerm(parent).id);
    return term;
  };
  for (const [row, cell] of children.entries()) {
    const child = normaliseLabel(cell ?? "");
    if (!child) throw await table.createInputError(row, "the child cell of this row is empty.");
    const term = addParents(child, parents[row]);
    term.name ??= names?.[row]?.trim() || undefined;
    for (const synonym of splitItems(synonyms?.[row])) term.synonyms.push(synonym);
  }
  if (!hasHeader) {
    // The header row is the first edge if one of its cells is a term that occurs in other rows.
    const [child, parent] = table.columns.map(normaliseLabel);
    if (!terms.has(child) && !terms.has(parent)) {
      const reason = `an ontology is OBO, OWL in RDF/XML, the NCI Thesaurus's flat file, a WordNet directory, or a table with the columns "child" and "parent". This file has the columns ${formatList(table.columns)}.`;
      throw new InputError(`${table.name}: ${reason}`, { file: table.file });
    }
    addParents(child, parent);
  }
  return { terms: [...terms.values()] };
}
