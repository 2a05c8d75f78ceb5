import { findLowerBound } from "../../../src/core/collections/sorting.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { getViewOption, navigateView, view } from "../../state.ts";

export type DocumentAnnotations = CallResponse<"coreferenceDocument">;

export const NONE = -1;
const MENTION_OPTION = "mention";

/** A mention's relation to the selected one: in both of its entities, only the predicted one, or only the gold one. */
export type MentionState = "right" | "added" | "omitted";

/** One model's annotations of a document, and the selection in them. */
export interface System {
  name: string;
  annotations: DocumentAnnotations;
  /** The selected mention, and the two entities that it highlights. Each may be `NONE`. */
  selected: number;
  gold: number;
  predicted: number;
}

/** The key of the mention that is selected in a document, if any. */
export function getMentionSelection(id: string): [key: string | undefined, select: (key: string | undefined) => void] {
  const [storedValue, setStoredValue] = getViewOption(MENTION_OPTION, "" as string);
  const prefix = `${id}\n`;
  return [
    storedValue.startsWith(prefix) ? storedValue.slice(prefix.length) : undefined,
    (key) => setStoredValue(key ? prefix + key : ""),
  ];
}

export function showMention(id: string, key: string): void {
  navigateView({ example: id, options: { ...view.value.options, [MENTION_OPTION]: `${id}\n${key}` } });
}

/** If one side lacks the selected mention, highlights its twin's entity there, or else the aligned entity. */
export function createSystem(name: string, annotations: DocumentAnnotations, key: string | undefined): System {
  const selected = key === undefined ? NONE : annotations.keys.indexOf(key);
  const [gold, predicted] = [annotations.gold, annotations.predicted].map(({ entities }) =>
    Math.max(entities[selected] ?? NONE, entities[annotations.counterparts[selected]] ?? NONE),
  );
  return {
    name,
    annotations,
    selected,
    gold: gold === NONE ? (annotations.partners[predicted] ?? NONE) : gold,
    predicted: predicted === NONE && gold !== NONE ? annotations.partners.indexOf(gold) : predicted,
  };
}

export function getMentionState({ annotations, gold, predicted }: System, mention: number): MentionState | undefined {
  const isGold = gold !== NONE && annotations.gold.entities[mention] === gold;
  const isPredicted = predicted !== NONE && annotations.predicted.entities[mention] === predicted;
  return isGold ? (isPredicted ? "right" : "omitted") : isPredicted ? "added" : undefined;
}

/** Returns "added" for a wrong mention that is in a predicted entity, and "omitted" for one that is in none. */
export function getMentionError({ wrong, predicted }: DocumentAnnotations, mention: number): MentionState | undefined {
  if (!wrong[mention]) return undefined;
  return predicted.entities[mention] === NONE ? "omitted" : "added";
}

/** Returns the next eligible mention key in `direction`, from the selection or else from `word`. Wraps around. */
export function findAdjacentMention(
  { annotations, selected }: System,
  word: number,
  direction: number,
  isEligible: (mention: number) => boolean,
): string | undefined {
  const { length } = annotations.keys;
  const from = selected === NONE ? findLowerBound(annotations.firstTokens, word) - Number(direction > 0) : selected;
  for (let steps = 1; steps <= length; steps++) {
    const mention = (from + direction * steps + length) % length;
    if (isEligible(mention)) return annotations.keys[mention];
  }
  return undefined;
}

/** Returns the number of the aligned gold entity or, for an unaligned entity, `p` and its own number. */
export function getPredictedEntityLabel({ partners }: DocumentAnnotations, entity: number): string {
  return partners[entity] === NONE ? `p${entity + 1}` : String(partners[entity] + 1);
}
