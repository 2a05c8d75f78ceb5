import type { JSX } from "preact";
import type { Breakdown } from "../../src/core/metrics/breakdowns.ts";
import { formatCount, formatPercent } from "../../src/core/text/format.ts";
import { Section } from "../layout.tsx";
import { QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import "./structures.css";

const INITIAL_ROW_COUNT = 8;

interface Props {
  title: string;
  /** The heading of the row names' column. */
  heading: string;
  breakdown: Breakdown;
}

/** Each count links to its sentences. The bar shows the last score. */
export function ScoreTable({ title, heading, breakdown: { counts, scores, rows, lowerIsBetter } }: Props): JSX.Element {
  const [visibleRows, showMoreButton] = useLimitedList(rows, INITIAL_ROW_COUNT);
  return (
    <Section title={title} tools={showMoreButton}>
      <table class="figures breakdown" aria-label={title}>
        <thead>
          <tr>
            <th>{heading}</th>
            {[...counts, ...scores].map((name) => (
              <th key={name} class="number">
                {name}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {visibleRows.map((row) => (
            <tr key={row.name}>
              <th scope="row">
                <span class="clipped">{row.name}</span>
              </th>
              {row.counts.map(({ count, query }, column) => (
                <td key={column} class="number">
                  {count === 0 ? (
                    <span class="quiet">0</span>
                  ) : (
                    <QueryLink
                      class="plain-link"
                      query={query}
                      label={`${heading} ${row.name}: ${formatCount(count)} ${counts[column]}`}
                    >
                      {formatCount(count)}
                    </QueryLink>
                  )}
                </td>
              ))}
              {row.scores.map((score, column) => (
                <td key={column} class="number">
                  {formatPercent(score)}
                </td>
              ))}
              <td>
                <span class="breakdown-score-track">
                  <span
                    class={lowerIsBetter ? "bar wrong" : "bar right"}
                    style={{ width: `${100 * (row.scores.at(-1) ?? 0)}%` }}
                  />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
