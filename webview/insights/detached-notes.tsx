import type { JSX } from "preact";
import { formatCount, formatCountWithNoun } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { Section } from "../layout.tsx";
import { LocationLink } from "../links.tsx";
import { summary } from "../state.ts";

type Props = Pick<CallResponse<"noteSummary">, "file" | "detached" | "detachedCount">;

/** The notes whose example is no longer in the data, each with a link to its line of the notes file. */
export function DetachedNotes({ file, detached, detachedCount }: Props): JSX.Element {
  const { example } = summary.value.nouns;
  return (
    <Section title="Detached notes" tools={<span class="quiet">{formatCountWithNoun(detachedCount, "note")}</span>}>
      <table class="figures insights-detached" aria-label="Detached notes">
        <thead>
          <tr>
            <th>{example}</th>
            <th>correction</th>
            <th>tags</th>
            <th>note</th>
          </tr>
        </thead>
        <tbody>
          {detached.map(({ id, line, label, was, tags, note }) => (
            <tr key={line}>
              <th scope="row">
                <LocationLink location={{ file, line }}>{id ?? `line ${line}`}</LocationLink>
              </th>
              <td>{label !== undefined && (was === label ? `kept ${label}` : `${was ?? ""} → ${label}`)}</td>
              <td>{tags?.join(", ")}</td>
              <td>{note}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="insights-caption">
        {detachedCount > detached.length && `The first ${formatCount(detached.length)} are listed. `}
        The data no longer has these {example}s. Their notes stay in the file, and apply again if they return.
      </p>
    </Section>
  );
}
