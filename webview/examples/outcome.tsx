import type { JSX } from "preact";
import { RIGHT, UNSCORED, WRONG } from "../../src/core/metrics/counts.ts";
import { Icon } from "../controls.tsx";
import { LabelPair } from "../matrix/label-name.tsx";
import type { ExampleListItem } from "../tasks/views.ts";

const outcomeIcons: Record<number, { icon: string; name: string; colourClass: string }> = {
  [WRONG]: { icon: "close", name: "wrong", colourClass: "wrong-ink" },
  [RIGHT]: { icon: "check", name: "right", colourClass: "right-ink" },
  [UNSCORED]: { icon: "dash", name: "not scored", colourClass: "quiet" },
};

export function OutcomeIcon({ outcomeCode }: { outcomeCode: number }): JSX.Element {
  const { icon, name, colourClass } = outcomeIcons[outcomeCode];
  return (
    <span class={`verdict ${colourClass}`} role="img" aria-label={name} title={name}>
      <Icon name={icon} />
    </span>
  );
}

/** Gold, then the prediction where it differs. */
export function Outcome({
  example: { gold, prediction, outcomeCode },
}: {
  example: ExampleListItem;
}): JSX.Element | null {
  if (prediction === undefined) {
    return gold ? (
      <span class="clipped" title={`gold ${gold}`}>
        {gold}
      </span>
    ) : null;
  }
  if (gold === prediction || !gold) return <span class="clipped">{prediction}</span>;
  return (
    <span class="clipped" title={`gold ${gold}, predicted ${prediction}`}>
      <LabelPair from={gold} to={prediction} colourClass={outcomeCode === WRONG ? "wrong-ink" : undefined} />
    </span>
  );
}
