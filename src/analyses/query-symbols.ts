import type { Mask } from "../core/collections/rows.ts";
import type { Field } from "../core/query/field.ts";
import type { TextSearch } from "../data/types.ts";

/** What a name means in a query, and so how it may be used. */
export type SymbolDefinition =
  | { kind: "flag"; mask(): Mask | Promise<Mask> }
  | { kind: "function"; mask(value: string): Promise<Mask> }
  | { kind: "field"; field(): Field | Promise<Field> }
  | { kind: "text"; within: TextSearch["within"] };

export interface QuerySymbol {
  name: string;
  definition: SymbolDefinition;
  /** Added by an analysis, and not by the data. */
  isAdded?: boolean;
  /** For a field of the task or of a model, its name without the model's: `prediction` for `svm.prediction`. */
  taskField?: string;
}
