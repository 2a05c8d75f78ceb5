import type { JSX } from "preact";
import { formatCount } from "../../../src/core/text/format.ts";
import { LocationLink } from "../../links.tsx";
import { getEntityColour } from "./passage.tsx";
import { getMentionState, getPredictedEntityLabel, type MentionState, NONE, type System } from "./selection.ts";

/** The legend and the selected mention's details. Its height is fixed, so that the text does not shift. */
export function Legend({ system }: { system: System }): JSX.Element {
  const hasSelection = system.selected !== NONE;
  return (
    <div
      class="coreference-key"
      style={{ "--ink": getEntityColour(system.annotations, system.gold) ?? "var(--series-2)" }}
    >
      <p role="group" aria-label="Key" class={hasSelection ? "selecting" : undefined} hidden={!system.name}>
        {hasSelection ? <StateCounts system={system} /> : <ErrorLegend />}
      </p>
      <p role="status">
        {hasSelection ? (
          <SelectedEntities system={system} />
        ) : (
          <span class="quiet clipped">
            Click a mention to see its {system.name ? "gold and predicted entities" : "entity"}.
          </span>
        )}
      </p>
    </div>
  );
}

function ErrorLegend(): JSX.Element {
  return (
    <>
      <span class="coreference-mention" title="A gold mention of entity 1, which the model got right">
        right<sub>1</sub>
      </span>
      <span class="coreference-mention" data-fault="omitted" title="The model has no such mention">
        omitted<sub>1</sub>
      </span>
      <span class="coreference-mention" data-fault="added" title="Omitted from entity 1, and wrongly added to entity 2">
        in another entity<sub>1→2</sub>
      </span>
      <span class="coreference-mention spurious" data-fault="added" title="Wrongly added to entity 2">
        not in the gold<sub>→2</sub>
      </span>
    </>
  );
}

function StateCounts({ system }: { system: System }): JSX.Element {
  const counts = { right: 0, added: 0, omitted: 0 };
  for (let mention = 0; mention < system.annotations.keys.length; mention++) {
    const state = getMentionState(system, mention);
    if (state) counts[state]++;
  }
  const { errors, errorKinds, partners } = system.annotations;
  // A mention in both entities is correct only if the two entities are aligned with each other.
  const arePaired = counts.right === 0 || partners[system.predicted] === system.gold;
  const titles = { right: arePaired ? "right" : "in both", added: "wrongly added", omitted: "omitted" };
  const kinds = errorKinds.filter((_, bit) => errors[system.selected] & (1 << bit)).join(", ");
  return (
    <>
      {(Object.keys(titles) as MentionState[]).map((state) => (
        <span key={state} class="coreference-mention" data-state={state}>
          {formatCount(counts[state])} {titles[state]}
        </span>
      ))}
      <span class="coreference-kinds clipped wrong-ink" title={kinds}>
        {kinds}
      </span>
    </>
  );
}

function SelectedEntities({ system: { name, annotations, selected } }: { system: System }): JSX.Element {
  const sides = [
    { title: "gold", side: annotations.gold, getLabel: (entity: number) => String(entity + 1) },
    {
      title: name,
      side: annotations.predicted,
      getLabel: (entity: number) => getPredictedEntityLabel(annotations, entity),
    },
  ];
  return (
    <>
      {sides.slice(0, name ? 2 : 1).map(({ title, side, getLabel }, index) => {
        const entity = side.entities[selected];
        const text = entity === NONE ? "no mention" : `${getLabel(entity)} “${side.names[entity]}”`;
        return (
          <span key={index} class="coreference-side">
            <span class="clipped" title={`${title}: ${text}`}>
              <span class="quiet">{title}</span> {text}
            </span>
            <LocationLink location={{ file: side.file, line: side.lines[selected] }} />
          </span>
        );
      })}
    </>
  );
}
