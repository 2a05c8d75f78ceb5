import { computed, signal } from "@preact/signals";
import { isNarrow } from "../shell/width.ts";
import { view } from "../state.ts";

export const firstExampleId = signal<string | undefined>(undefined);

/** The id of the open example. In the wide layout, it defaults to the first example in the list. */
export const currentExampleId = computed(
  () => view.value.example ?? (isNarrow.value ? undefined : firstExampleId.value),
);
