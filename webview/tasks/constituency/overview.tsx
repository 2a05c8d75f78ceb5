import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ParseOverview } from "../../../src/core/metrics/breakdowns.ts";
import { createPairLinks, labelFieldNames } from "../../../src/core/metrics/label-pairs.ts";
import { createModelComparison } from "../../../src/core/query/build.ts";
import { formatCountWithNoun } from "../../../src/core/text/format.ts";
import { Section } from "../../layout.tsx";
import { Matrix } from "../../matrix/matrix.tsx";
import { modelName } from "../../state.ts";
import { ParserOverview } from "../../structures/parser-overview.tsx";

const TITLE = "Relabelled brackets";

export function Overview(): JSX.Element {
  return (
    <ParserOverview call="bracketOverview" label="label">
      {(confusion) => confusion.counts.length > 0 && <RelabellingMatrix confusion={confusion} />}
    </ParserOverview>
  );
}

/** Contains only errors, so it has no precision or recall. The largest counts are at the top left. */
function RelabellingMatrix({ confusion }: { confusion: ParseOverview["labels"] }): JSX.Element {
  const { rows, columns, cells } = useMemo(() => {
    const { labels, gold, predicted, counts } = confusion;
    const [rows, columns] = [gold, predicted].map((codes) => [...new Set(codes)].map((code) => labels[code]));
    const cells = Array.from(counts, (count, cell) => ({
      row: rows.indexOf(labels[gold[cell]]),
      column: columns.indexOf(labels[predicted[cell]]),
      count,
    }));
    return { rows, columns, cells };
  }, [confusion]);
  const links = createPairLinks(modelName.value, labelFieldNames);
  return (
    <Section title={TITLE}>
      <Matrix
        name={TITLE}
        axes={{ rows: "gold", columns: "predicted" }}
        rows={rows.map((name) => ({ name, query: createModelComparison(modelName.value, "relabelled", name) }))}
        columns={columns.map((name) => ({ name }))}
        cells={cells}
        isRight={() => false}
        getQuery={(row, column) => links.cell(rows[row], columns[column])}
        describeCell={(row, column, count) =>
          `gold ${rows[row]}, predicted ${columns[column]}: ${formatCountWithNoun(count, "bracket")}`
        }
      />
    </Section>
  );
}
