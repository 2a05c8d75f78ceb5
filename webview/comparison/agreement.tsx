import type { JSX } from "preact";
import { RIGHT, WRONG } from "../../src/core/metrics/counts.ts";
import { formatCount, formatPercent } from "../../src/core/text/format.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { OutcomeIcon } from "../examples/outcome.tsx";
import { Section } from "../layout.tsx";
import { QueryLink } from "../links.tsx";
import { useLimit } from "../list-limit.tsx";
import { summary } from "../state.ts";
import { createAgreementQuery, type ModelPair } from "./pair.ts";

const INITIAL_SET_COUNT = 12;
/** With more models than this, their names are rendered vertically. */
const MAX_HORIZONTAL_MODELS = 4;

/** Both right, only one, and neither. */
export function PairAgreement(pair: ModelPair): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("agreement", { models: [pair.a, pair.b], limit: 4 })}>
      {({ models, sets, scored }) => {
        const renderCount = (title: string, right: boolean[]): JSX.Element => {
          const count = sets.find((set) => `${set.right}` === `${right}`)?.examples ?? 0;
          return (
            <QueryLink class="compare-part" query={createAgreementQuery(models, right)}>
              <span class="quiet clipped">{title}</span>
              <span>
                <strong>{formatCount(count)}</strong>{" "}
                {scored > 0 && <span class="quiet">{formatPercent(count / scored)}%</span>}
              </span>
            </QueryLink>
          );
        };
        return (
          <div class="compare-parts">
            {renderCount("both right", [true, true])}
            {renderCount(`only ${models[0]}`, [true, false])}
            {renderCount(`only ${models[1]}`, [false, true])}
            {renderCount("neither", [false, false])}
          </div>
        );
      }}
    </AsyncContent>
  );
}

/** Which sets of models get which examples right, the most frequent first, as in an UpSet plot. */
export function AgreementSets(): JSX.Element {
  const [limit, renderMoreLink] = useLimit(INITIAL_SET_COUNT);
  const response = useEngineCall("agreement", { models: summary.value.models.map(({ name }) => name), limit });
  return (
    <Section title="Who gets what right" tools={renderMoreLink(response.value?.setCount ?? 0)}>
      <AsyncContent request={response}>
        {({ models, sets }) => (
          <div class="compare-wide">
            <table
              class={`figures compare-sets ${models.length > MAX_HORIZONTAL_MODELS ? "upright" : ""}`}
              aria-label="Sets of models"
            >
              <thead>
                <tr>
                  <th scope="col" colSpan={2}>
                    {summary.value.nouns.example}s
                  </th>
                  {models.map((name) => (
                    <th key={name} scope="col" class="compare-member" title={name}>
                      <span class="clipped">{name}</span>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {sets.map(({ right, examples }) => (
                  <tr key={`${right}`}>
                    <th scope="row" class="number">
                      <QueryLink query={createAgreementQuery(models, right)}>{formatCount(examples)}</QueryLink>
                    </th>
                    <td class="compare-size">
                      <span class="bar" style={{ width: `${(100 * examples) / sets[0].examples}%` }} />
                    </td>
                    {right.map((isRight, model) => (
                      <td key={model} class="compare-member">
                        <OutcomeIcon outcomeCode={isRight ? RIGHT : WRONG} />
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </AsyncContent>
    </Section>
  );
}
