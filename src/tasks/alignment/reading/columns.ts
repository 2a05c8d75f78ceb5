import { findColumn, roleNames } from "../../../data/joining/column-names.ts";
import type { Settings } from "../../../data/settings.ts";
import type { Table } from "../../../data/types.ts";
import { areMostlyLinks } from "./notation.ts";

export const sideNames = {
  source: ["source", "src", "source_tokens", "src_tokens"],
  target: ["target", "tgt", "trg", "target_tokens", "tgt_tokens"],
};

const goldNames = [
  ...roleNames.gold.filter((name) => name !== "target"),
  ...["gold_links", "gold_alignment", "sure", "links", "alignment", "alignments", "align", "reference"],
];

/** Returns the source and target column names: from `columns.text` if it lists two, or else by default names. */
export function findSentenceColumns(table: Table, { columns }: Settings): string[] | undefined {
  if (Array.isArray(columns?.text) && columns.text.length === 2) return columns.text;
  const [source, target] = Object.values(sideNames).map((names) => findColumn(table.columns, names));
  return source && target ? [source, target] : undefined;
}

/** Prefers a link column with a gold name, then a column named "gold", then the only non-prediction link column. */
export function findGoldColumn(table: Table, { columns, models = {} }: Settings): string | undefined {
  if (columns?.gold !== undefined) return columns.gold;
  const predictionColumns = [{ columns }, ...Object.values(models)].map((model) =>
    typeof model === "string" ? undefined : model.columns?.prediction,
  );
  const candidates = table.roleColumns.filter(
    (column) =>
      !/^(y_)?pred/i.test(column) && !findColumn([column], [...roleNames.id, ...predictionColumns.map(String)]),
  );
  const linkColumns = candidates.filter((column) => areMostlyLinks(table.sample(column)));
  return (
    findColumn(linkColumns, goldNames) ??
    findColumn(candidates, ["gold"]) ??
    (linkColumns.length === 1 ? linkColumns[0] : undefined)
  );
}
