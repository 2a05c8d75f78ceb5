import type { JSX } from "preact";
import { formatCount, formatPercent } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { connection } from "../../connection.ts";
import { Checkbox } from "../../controls.tsx";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Page, Section } from "../../layout.tsx";
import { QueryLink } from "../../links.tsx";
import { focus, view } from "../../state.ts";
import { type ErrorGroup, Instances } from "./instances.tsx";
import "./overview.css";
import { Scores } from "./scores.tsx";

const errorDescriptions: Record<ErrorGroup["kind"], string> = {
  "wrong span": "A predicted mention overlaps a gold one, but its ends differ",
  "missing mention": "A gold mention of an entity that was otherwise found",
  "extra mention": "A predicted mention that the gold lacks, in an entity that it has",
  "missing entity": "A gold entity of which no mention was found",
  "extra entity": "A predicted entity of which no mention is in the gold",
  "divided entity": "A part of a gold entity that was kept apart from its largest part",
  "conflated entities": "A part of a predicted entity that belongs to another gold entity than its largest part",
};

export function Overview(): JSX.Element {
  const summaryResponse = useEngineCall("summaryMetrics", undefined);
  const errors = useEngineCall("coreferenceErrors", undefined);
  const focusedGroup = errors.value?.kinds.flat().find(({ query }) => query === focus.value);
  return (
    <Page>
      <Section title="Scores" tools={errors.value && <Singletons areKept={errors.value.keepsSingletons} />}>
        <AsyncContent request={summaryResponse}>
          {({ metrics }) => <Scores label="Scores" metrics={metrics} />}
        </AsyncContent>
      </Section>
      <Section title="Errors, and the CoNLL F1 that fixing them would gain">
        <AsyncContent request={errors}>{({ kinds }) => <ErrorTable kinds={kinds} />}</AsyncContent>
      </Section>
      {focusedGroup && <Instances key={focusedGroup.query} group={focusedGroup} />}
    </Page>
  );
}

function Singletons({ areKept }: { areKept: boolean }): JSX.Element {
  const { editor } = connection;
  if (!editor) return <span class="quiet">Singletons are {areKept ? "kept" : "dropped"}</span>;
  const setKeepSingletons = (shouldKeep: boolean): void =>
    void editor.editSettings([{ path: ["singletons"], value: shouldKeep ? undefined : false }], view.value);
  return (
    <Checkbox checked={areKept} onChange={setKeepSingletons}>
      Keep singletons
    </Checkbox>
  );
}

function ErrorTable({ kinds }: Pick<CallResponse<"coreferenceErrors">, "kinds">): JSX.Element {
  const maxGain = Math.max(...kinds.map(([all]) => all.gain));
  return (
    <table class="figures coreference-errors" aria-label="Errors by kind">
      <thead>
        <tr>
          <th scope="col" colSpan={2}>
            Kind
          </th>
          {["All", "Pronouns", "Others"].map((title) => (
            <th key={title} scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {kinds.map((groups) => {
          const [{ kind, gain }] = groups;
          return (
            <tr key={kind}>
              <th scope="row" title={errorDescriptions[kind]}>
                {kind}
              </th>
              <td class="coreference-gain-bar">
                {gain > 0 && <span class="bar wrong" style={{ width: `${(100 * gain) / maxGain}%` }} />}
              </td>
              {groups.map((group) => (
                <td key={group.field} class="number">
                  <ErrorCount group={group} />
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function ErrorCount({ group: { count, gain, query } }: { group: ErrorGroup }): JSX.Element {
  const content = (
    <>
      {formatCount(count)}{" "}
      <span class="coreference-gain">
        {count > 0 && `${gain < 0 ? "−" : "+"}${formatPercent(Math.abs(gain)).replace("<0.1", "0.0")}`}
      </span>
    </>
  );
  if (count === 0) return <span class="quiet">{content}</span>;
  return (
    <QueryLink class="plain-link" query={query}>
      {content}
    </QueryLink>
  );
}
