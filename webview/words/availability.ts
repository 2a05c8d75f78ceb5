import type { Summary } from "../../src/engine/protocol.ts";

export const WORDS_TAB = "words";

export function hasWordsTab({ capabilities, textColumns, models }: Summary): boolean {
  const { offersBuiltInModels = false, hasWordAnalysis = false } = capabilities;
  return (offersBuiltInModels && models.length === 0) || (hasWordAnalysis && textColumns.length > 0);
}
