import type { JSX } from "preact";
import { ActionLink } from "../links.tsx";
import { navigateView, summary } from "../state.ts";

/** Shared by all tabs, each of which would otherwise report a misleading reason for being empty. */
export function EmptySelectionNotice(): JSX.Element {
  return (
    <p class="notice" role="status">
      The filter keeps no {summary.value.nouns.example}.{" "}
      <ActionLink onClick={() => navigateView({ filter: undefined })}>Clear the filter</ActionLink>
    </p>
  );
}
