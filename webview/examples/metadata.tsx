import type { JSX } from "preact";
import { connection } from "../connection.ts";
import { Icon } from "../controls.tsx";
import { Section } from "../layout.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { getViewOption } from "../state.ts";
import { OpenValue, parseFeatureEntries, SameValueLink, type ValueProps } from "../table/open-value.tsx";
import type { Example } from "../tasks/views.ts";

/** A longer value is collapsed to one line. */
const MAX_INLINE_LENGTH = 160;
const INITIAL_COLUMN_COUNT = 30;

export function Metadata({ example: { metadata, row, id } }: { example: Example }): JSX.Element | null {
  const nonEmptyEntries = metadata.filter(({ value }) => value !== null);
  const [visibleEntries, moreLink] = useLimitedList(nonEmptyEntries, INITIAL_COLUMN_COUNT);
  if (nonEmptyEntries.length === 0) return null;
  return (
    <Section title="Metadata" tools={moreLink}>
      <dl class="metadata">
        {visibleEntries.map((entry) => (
          <div key={entry.name}>
            <dt>{entry.name}</dt>
            <MetadataValue entry={entry} row={row} id={id} />
          </div>
        ))}
      </dl>
    </Section>
  );
}

/** The expanded state is stored by column, so it persists across examples. */
function MetadataValue(props: ValueProps): JSX.Element {
  const { name, kind, value } = props.entry;
  const [isOpen, setOpen] = getViewOption(`metadata ${name}`, false);
  const text = value ?? "";
  if (kind === "tree" || kind === "features" || text.length > MAX_INLINE_LENGTH) {
    const features = kind === "features" ? parseFeatureEntries(text) : undefined;
    const preview = features?.map(([feature]) => feature).join(" ") ?? text;
    return (
      <>
        <dd>
          <button type="button" class="value-fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <Icon name={isOpen ? "chevron-down" : "chevron-right"} />
            <span class="spoken">{name}: </span>
            <span class="clipped">{preview.slice(0, MAX_INLINE_LENGTH)}</span>
          </button>
        </dd>
        {isOpen && (
          <dd class="value-open">
            <OpenValue {...props} />
          </dd>
        )}
      </>
    );
  }
  if (kind === "text" || !connection.editor) return <dd>{text}</dd>;
  return (
    <dd>
      <SameValueLink {...props} class="plain-link">
        {text}
      </SameValueLink>
    </dd>
  );
}
