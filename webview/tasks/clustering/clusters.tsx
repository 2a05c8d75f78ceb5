import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { createCellQuery, createComparison, createModelComparison } from "../../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun, formatPercent } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { AsyncContent, ErrorNotice, useEngineCall } from "../../engine-calls.tsx";
import { Page, Section } from "../../layout.tsx";
import { QueryLink } from "../../links.tsx";
import { useLimitedList } from "../../list-limit.tsx";
import { Matrix } from "../../matrix/matrix.tsx";
import { useNormalization } from "../../matrix/normalization.tsx";
import { AllMetrics } from "../../shell/all-metrics.tsx";
import { modelName, summary } from "../../state.ts";
import { WordLinks } from "../../words/links.tsx";
import "./clusters.css";

type ClusterTable = CallResponse<"clusterTable">;

const createClusterQuery = (id: string): string => createModelComparison(modelName.value, "prediction", id);

export function Clusters(): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("clusterTable", undefined)}>
      {(table) => (
        <Page>
          <ClusterMatrix {...table} />
          <TypicalWords {...table} />
          {table.labels.length > 0 && <AllMetrics />}
        </Page>
      )}
    </AsyncContent>
  );
}

function ClusterMatrix({ labels, clusters, cells }: ClusterTable): JSX.Element {
  const [normalization, normalizationSelector] = useNormalization("cluster", "gold label");
  const purities = useMemo(() => {
    const sums = clusters.map(() => ({ max: 0, total: 0 }));
    for (const { row, count } of cells)
      sums[row] = { max: Math.max(sums[row].max, count), total: sums[row].total + count };
    return sums.map(({ max, total }) => max / total);
  }, [cells]);
  if (labels.length === 0) return <p class="notice">Nothing here has a gold label to compare the clusters with.</p>;
  const maxSize = clusters.reduce((max, { size }) => Math.max(max, size), 0);
  const createRowQuery = (row: number): string => createClusterQuery(clusters[row].id);
  const title = "Clusters and gold labels";
  return (
    <Section title={title} tools={normalizationSelector}>
      <Matrix
        name={title}
        axes={{ rows: "cluster", columns: "gold" }}
        rows={clusters.map(({ id, name }) => ({ name, query: createClusterQuery(id) }))}
        columns={labels.map((name) => ({ name, query: createComparison("gold", name) }))}
        cells={cells}
        normalization={normalization}
        statistics={[
          {
            title: "Pure",
            name: "purity",
            getQuery: createRowQuery,
            formatCell: (row) => formatPercent(purities[row]),
          },
          {
            title: "Size",
            name: "size",
            getQuery: createRowQuery,
            formatCell: (row) => formatCount(clusters[row].size),
            getBarFraction: (row) => clusters[row].size / maxSize,
          },
        ]}
        isRight={(row, column) => clusters[row].column === column}
        getQuery={(row, column) => createCellQuery(modelName.value, labels[column], clusters[row].id)}
        describeCell={(row, column, count) =>
          `cluster ${clusters[row].id}, gold ${labels[column]}: ${formatCountWithNoun(count, summary.value.nouns.example)}`
        }
      />
    </Section>
  );
}

function TypicalWords({ clusters }: ClusterTable): JSX.Element {
  const hasText = summary.value.textColumns.length > 0;
  const response = useEngineCall("clusterWords", undefined, { skip: !hasText });
  const words = new Map(response.currentValue);
  const [visibleClusters, showMoreButton] = useLimitedList(clusters, 50);
  const title = hasText ? "Typical words" : "Sizes";
  return (
    <Section title={title} tools={showMoreButton}>
      {response.diagnostic && <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />}
      <table class="figures cluster-words" aria-label={title}>
        <tbody>
          {visibleClusters.map(({ id, name, size }) => (
            <tr key={id}>
              <th scope="row">
                <QueryLink class="plain-link" query={createClusterQuery(id)}>
                  {name}
                </QueryLink>
              </th>
              <td>
                <WordLinks words={words.get(id) ?? []} />
              </td>
              <td class="number">
                <QueryLink class="plain-link quiet" query={createClusterQuery(id)}>
                  {formatCount(size)}
                </QueryLink>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
