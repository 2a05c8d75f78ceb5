// A table in which no name proposes the gold or a prediction.
import { formatList, quoteValue } from "../message-format.ts";
import { createAmbiguityError, interpretAsRole } from "./ambiguity.ts";
import { getExplainedVariance, getKappa, hasSameLabels } from "./comparison.ts";
import type { ColumnProfile, TableProfile } from "./profile.ts";

/**
 * Throws if some of `columns` agree as a gold and its predictions would, since only their names could tell which is
 * the gold.
 */
export function checkUnnamedColumns({ table }: TableProfile, columns: readonly ColumnProfile[]): void {
  const isPair = (left: ColumnProfile, right: ColumnProfile): boolean =>
    left.getType() === "fraction"
      ? right.isNumeric && columns.length <= 3 && getExplainedVariance(left, right) > 0
      : !left.isMostlyDistinct &&
        (!left.isNumeric || columns.length <= 3) &&
        hasSameLabels(left, right) &&
        getKappa(left, right) > 0.2;
  const candidates = columns.slice(0, 50);
  const paired = candidates.filter((left) =>
    candidates.some((right) => left !== right && (isPair(left, right) || isPair(right, left))),
  );
  const names = paired.map(({ name }) => name);
  if (paired.length > 2 && paired.every((column) => !column.isNumeric && !column.isBinary)) {
    const reason = `any of ${formatList(names)} could be the gold, and the others the predictions.`;
    throw createAmbiguityError(
      table,
      reason,
      names.map((name) => interpretAsRole(name, "gold")),
    );
  }
  if (paired.length !== 2) return;
  const interpretations = [names, names.toReversed()].map(([gold, prediction]) => ({
    description: `${quoteValue(gold)} as the gold and ${quoteValue(prediction)} as the prediction`,
    mapping: { columns: { gold, prediction } },
  }));
  throw createAmbiguityError(
    table,
    `either of ${formatList(names)} could be the gold, and the other the prediction.`,
    interpretations,
  );
}
