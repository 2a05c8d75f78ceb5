import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Metrics } from "../../../src/core/metrics/metric.ts";
import { formatPercent } from "../../../src/core/text/format.ts";
import { summary } from "../../state.ts";
import { useViewport } from "../../viewport.ts";
import "./scores.css";

const aspects = { precision: "P", recall: "R", f1: "F1" };
/** In pixels; wide enough for "100.0" or a title. */
const COLUMN_WIDTH = 50;
const ROW_HEADER_WIDTH = 20;

/** Returns the metric families by key prefix, with the CoNLL mean first. */
export function getMetricFamilies(): { family: string; title: string }[] {
  return summary.value.metrics
    .filter(({ key }) => key.endsWith("_f1"))
    .map(({ key, title }) => ({ family: key.replace(/_f1$/, ""), title: title.replace(/ F1$/, "") }));
}

/** A column for each metric. Where they do not fit in one table, they wrap into several. */
export function Scores({ label, metrics }: { label: string; metrics: Metrics }): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const { width } = useViewport(container);
  const families = getMetricFamilies();
  const maxColumns = width > 0 ? Math.max(1, Math.floor((width - ROW_HEADER_WIDTH) / COLUMN_WIDTH)) : families.length;
  const tableCount = Math.ceil(families.length / maxColumns);
  const columnCount = Math.ceil(families.length / tableCount);
  return (
    <div ref={container} class="coreference-scores" role="group" aria-label={label}>
      {Array.from({ length: tableCount }, (_, index) => (
        <ScoreTable
          key={index}
          families={families.slice(index * columnCount, (index + 1) * columnCount)}
          metrics={metrics}
        />
      ))}
    </div>
  );
}

function ScoreTable({
  families,
  metrics,
}: {
  families: ReturnType<typeof getMetricFamilies>;
  metrics: Metrics;
}): JSX.Element {
  return (
    <table class="figures">
      <thead>
        <tr>
          <td />
          {families.map(({ family, title }) => (
            <th key={family} scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(aspects).map(([aspect, title]) => (
          <tr key={aspect}>
            <th scope="row" title={aspect}>
              {title}
            </th>
            {families.map(({ family }) => (
              <td key={family} class="number" title={`${family}_${aspect}`}>
                {`${family}_${aspect}` in metrics && formatPercent(metrics[`${family}_${aspect}`])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
