import type { JSX } from "preact";
import { type Choice, SegmentedControl } from "../controls.tsx";
import { getViewOption } from "../state.ts";
import type { Normalization } from "./model.ts";

/** Returns the cells' normalization and its selector. `row` and `column` are the nouns for the two axes. */
export function useNormalization(row: string, column: string): [normalization: Normalization, selector: JSX.Element] {
  const [normalization, setNormalization] = getViewOption<Normalization>("shares", "counts");
  const choices: Choice<Normalization>[] = [
    { value: "counts", title: "Counts" },
    { value: "rows", title: "Row %", hint: `Each cell as a share of its ${row}` },
    { value: "columns", title: "Column %", hint: `Each cell as a share of its ${column}` },
  ];
  return [
    normalization,
    <SegmentedControl
      key="shares"
      label="Show cells as"
      value={normalization}
      choices={choices}
      onChange={setNormalization}
    />,
  ];
}
