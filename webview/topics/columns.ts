// The columns that the Topics tab can offer.
import { type Choice, createChoices } from "../controls.tsx";
import { model, summary } from "../state.ts";
import { getTopicSettings } from "./options.ts";

function getColumnsByKind(...kinds: string[]): string[] {
  const { metadata, timeColumn } = summary.value;
  return metadata.filter(({ name, kind }) => kinds.includes(kind) && name !== timeColumn).map(({ name }) => name);
}

/** Returns the fields by which documents can be grouped. */
export function getGroupingOptions(): Choice<string>[] {
  const { name, hasLabels } = model.value ?? {};
  const { capabilities, roles } = summary.value;
  const hasGold = roles.examples.gold !== undefined && capabilities.hasScalarGold;
  return [
    ...(hasGold ? [{ value: "gold", title: "gold" }] : []),
    ...(name !== undefined && hasLabels ? [{ value: `${name}.prediction`, title: "prediction" }] : []),
    ...(name !== undefined ? [{ value: name, title: "right or wrong" }] : []),
    ...createChoices(getColumnsByKind("category", "number")),
  ];
}

export function getGroupingTitle(name: string): string {
  return getGroupingOptions().find(({ value }) => value === name)?.title ?? name;
}

export function getTextColumns(): string[] {
  return [...summary.value.textColumns, ...getColumnsByKind("text")];
}

/** Returns the columns whose keywords can be shown beside those of the modelled text. */
export function getSecondaryColumns(): string[] {
  const primaryColumn = getTopicSettings().text ?? summary.value.textColumns.join();
  return [...getTextColumns().filter((column) => column !== primaryColumn), ...getColumnsByKind("category")];
}
