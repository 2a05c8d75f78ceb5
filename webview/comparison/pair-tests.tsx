import type { JSX } from "preact";
import { formatCount } from "../../src/core/text/format.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { ActionLink, QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { summary } from "../state.ts";
import { PValue } from "./intervals.tsx";
import { createAgreementQuery, getSelectedPair, selectPair } from "./pair.ts";

const INITIAL_PAIR_COUNT = 10;

/** The paired test of the primary metric for every pair of models. */
export function PairTests(): JSX.Element {
  const response = useEngineCall("pairTests", undefined);
  const [visibleTests, moreLink] = useLimitedList(response.value ?? [], INITIAL_PAIR_COUNT);
  const selectedModels = Object.values(getSelectedPair());
  const first = response.value?.at(0);
  const metric = summary.value.metrics.find(({ key }) => key === first?.metric);
  const testName = first?.test === "McNemar" ? "McNemar's test" : "the paired bootstrap";
  return (
    <Section title={metric ? `Every pair: ${metric.title}, by ${testName}` : "Every pair"} tools={moreLink}>
      <AsyncContent request={response}>
        {(tests) => (
          <table class="figures compare-table" aria-label="Pairs">
            <thead>
              <tr>
                <th scope="col">pair</th>
                <th scope="col" class="number" title="Examples that only the first model gets right">
                  only first
                </th>
                <th scope="col" class="number" title="Examples that only the second model gets right">
                  only second
                </th>
                <th scope="col" class="number" title="Two-sided">
                  p
                </th>
                <th scope="col" class="number" title="Adjusted for the number of pairs tested">
                  Holm p
                </th>
              </tr>
            </thead>
            <tbody>
              {visibleTests.map(({ a, b, a_only, b_only, p, holm_p }) => (
                <tr key={`${a}\n${b}`}>
                  <th scope="row">
                    <ActionLink
                      class="plain-link"
                      title="Look at this pair below"
                      current={tests.length > 1 && selectedModels.includes(a) && selectedModels.includes(b)}
                      onClick={() => selectPair(a, b)}
                    >
                      {a} · {b}
                    </ActionLink>
                  </th>
                  <td class="number">
                    <QueryLink query={createAgreementQuery([a, b], [true, false])}>{formatCount(a_only)}</QueryLink>
                  </td>
                  <td class="number">
                    <QueryLink query={createAgreementQuery([a, b], [false, true])}>{formatCount(b_only)}</QueryLink>
                  </td>
                  <PValue p={p} />
                  <PValue p={holm_p} />
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </AsyncContent>
    </Section>
  );
}
