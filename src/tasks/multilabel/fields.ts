import { NONE, nonLabelNames } from "../../core/labels.ts";
import type { Field } from "../../core/query/field.ts";
import type { MultilabelData } from "./label-sets.ts";

/** Creates a set field for rows that are grouped by equal labels. `getLabels` returns undefined for a missing value. */
export function createGroupedSetField(
  { labels, getCode }: MultilabelData,
  { count, codeByRow }: { count: number; codeByRow: Int32Array },
  getLabels: (group: number) => number[] | undefined,
): Field {
  const members: number[] = [];
  const starts = new Uint32Array(count + 1);
  for (let group = 0; group < count; group++) {
    const groupLabels = getLabels(group) ?? [labels.length + 1];
    if (groupLabels.length === 0) members.push(labels.length);
    for (const label of groupLabels) members.push(label);
    starts[group + 1] = members.length;
  }
  const offsets = new Uint32Array(codeByRow.length + 1);
  for (let row = 0; row < codeByRow.length; row++) {
    offsets[row + 1] = offsets[row] + starts[codeByRow[row] + 1] - starts[codeByRow[row]];
  }
  const codes = new Int32Array(offsets[codeByRow.length]);
  for (let row = 0, entry = 0; row < codeByRow.length; row++) {
    for (let member = starts[codeByRow[row]]; entry < offsets[row + 1]; member++) codes[entry++] = members[member];
  }
  return { kind: "set", offsets, codes, values: [...labels, NONE, nonLabelNames[0]], getCode };
}

export function createLabelSetField(data: MultilabelData, setByRow: Int32Array): Field {
  const { sets } = data;
  // Group 0 is for the rows with no set.
  const groups = { count: sets.count + 1, codeByRow: setByRow.map((set) => set + 1) };
  return createGroupedSetField(data, groups, (group) => (group > 0 ? sets.getMembers(group - 1) : undefined));
}

export function formatLabelSet({ labels, sets }: MultilabelData, set: number): string {
  if (set < 0) return nonLabelNames[0];
  const names = sets.getMembers(set).map((label) => labels[label]);
  return names.join(", ") || NONE;
}
