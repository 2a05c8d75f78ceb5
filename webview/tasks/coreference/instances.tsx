import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { createComparison } from "../../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { connection } from "../../connection.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Section } from "../../layout.tsx";
import { ActionLink, canListExamples, LocationLink } from "../../links.tsx";
import { useLimit } from "../../list-limit.tsx";
import { getMentionSelection, showMention } from "./selection.ts";

export type ErrorGroup = CallResponse<"coreferenceErrors">["kinds"][number][number];
type Instance = CallResponse<"coreferenceInstances">[number];

const INITIAL_INSTANCE_COUNT = 50;

const qualifiers: Record<ErrorGroup["field"], string> = {
  error: "",
  pronoun_error: ", pronouns",
  other_error: ", others",
};

/** How an error's other mention relates to it. */
const relations: Partial<Record<ErrorGroup["kind"], string>> = {
  "wrong span": "in place of",
  "missing mention": "left out of",
  "extra mention": "added to",
  "divided entity": "parted from",
  "conflated entities": "joined to",
};

export function Instances({ group: { kind, field, count: total } }: { group: ErrorGroup }): JSX.Element {
  const [count, renderShowMore] = useLimit(INITIAL_INSTANCE_COUNT);
  const response = useEngineCall("coreferenceInstances", connection.editor ? { kind, field, count } : { kind, field });
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.firstElementChild?.scrollIntoView({ block: "nearest" }), [!response.value]);
  return (
    <Section title={`${kind}${qualifiers[field]}: ${formatCount(total)}`}>
      <AsyncContent request={response}>
        {(instances) => (
          <ul ref={list} class="coreference-instances" aria-label="Instances">
            {instances.map((instance) => (
              <InstanceLine key={`${instance.id} ${instance.key}`} instance={instance} relation={relations[kind]} />
            ))}
          </ul>
        )}
      </AsyncContent>
      {connection.editor && renderShowMore(total)}
    </Section>
  );
}

function InstanceLine({ instance, relation }: { instance: Instance; relation?: string }): JSX.Element {
  const { id, key, before, text, after, mentions, other, location } = instance;
  const details = [mentions > 1 && formatCountWithNoun(mentions, "mention"), other && `${relation} “${other}”`];
  const note = [details.filter(Boolean).join(" "), id].filter(Boolean).join(" · ");
  const quotation = (
    <>
      <span class="clipped">
        {before} <strong>{text}</strong> {after}
      </span>
      <span class="quiet clipped" title={note}>
        {note}
      </span>
    </>
  );
  return (
    <li>
      {canListExamples(createComparison("id", id)) ? (
        <ActionLink
          class="coreference-instance"
          current={getMentionSelection(id)[0] === key}
          onClick={() => showMention(id, key)}
        >
          {quotation}
        </ActionLink>
      ) : (
        <span class="coreference-instance">{quotation}</span>
      )}
      <LocationLink location={location} />
    </li>
  );
}
