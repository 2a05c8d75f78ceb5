import type { Outcomes } from "../task.ts";
import type { ConceptListGetter, SetField } from "./concept-table.ts";
import type { LazyValue } from "./lazy-value.ts";
import type { ConceptListFields, NumberField } from "./list-fields.ts";
import type { Misses } from "./misses.ts";

export interface ConceptOutcomes extends Outcomes {
  predicted: ConceptListGetter;
  predictedFields: ConceptListFields;
  misses: LazyValue<Misses>;
  fields: Outcomes["fields"] &
    Record<"missed" | "extra", LazyValue<SetField>> &
    Record<"depth_gap" | "tightness_gap", LazyValue<NumberField>>;
}
