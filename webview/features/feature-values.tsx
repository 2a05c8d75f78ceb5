import type { JSX } from "preact";
import { formatCount, formatCountWithNoun, formatPercent } from "../../src/core/text/format.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { QueryLink } from "../links.tsx";

/** The error rate by the value of the feature `name`. Each bin links to its examples. */
export function FeatureValues({ name }: { name: string }): JSX.Element {
  const response = useEngineCall("featureValues", { name });
  return (
    <AsyncContent request={response}>
      {({ name: columnName, bins, omittedCount }) => {
        const maxErrorRate = Math.max(...bins.map((bin) => bin.errorCount / bin.exampleCount)) || 1;
        return (
          <div class="feature-values">
            <table class="figures" aria-label={`Error rate by ${columnName}`}>
              <thead>
                <tr>
                  <th scope="col">{columnName}</th>
                  <th scope="col" class="number">
                    examples
                  </th>
                  <th scope="col" class="number">
                    errors
                  </th>
                  <th scope="col" colSpan={2}>
                    error rate
                  </th>
                </tr>
              </thead>
              <tbody>
                {bins.map(({ title, query, exampleCount, errorCount }) => (
                  <tr key={query}>
                    <th scope="row">
                      <QueryLink query={query}>{title}</QueryLink>
                    </th>
                    <td class="number">{formatCount(exampleCount)}</td>
                    <td class="number">{formatCount(errorCount)}</td>
                    <td class="number">{formatPercent(errorCount / exampleCount)}%</td>
                    <td class="feature-values-bar">
                      {errorCount > 0 && (
                        <span
                          class="bar wrong"
                          style={{ width: `${(100 * errorCount) / exampleCount / maxErrorRate}%` }}
                        />
                      )}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
            {omittedCount > 0 && <p class="quiet">Not shown: {formatCountWithNoun(omittedCount, "rarer value")}.</p>}
          </div>
        );
      }}
    </AsyncContent>
  );
}
