import type { JSX } from "preact";
import {
  type Contrast,
  type ContrastMode,
  getDefaultContrastMode,
  resolveContrast,
} from "../../src/core/metrics/contrast.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { connection } from "../connection.ts";
import { type Choice, createChoices, Dropdown, SegmentedControl } from "../controls.tsx";
import { getViewOption, updateView, view } from "../state.ts";
import type { Example } from "../tasks/views.ts";
import { isCentroid, LabelLink } from "../words/links.tsx";

const choices: Choice<ContrastMode>[] = [
  { value: "predicted", title: "Predicted", hint: "Contributions to the predicted label" },
  { value: "gold", title: "Gold", hint: "Contributions to the gold label" },
  { value: "difference", title: "Difference", hint: "What tipped the balance between the two" },
];

/** A drop-down of a thousand labels would slow every example. The others can be selected on the Words tab. */
const MAX_LABEL_CHOICES = 50;

export interface SelectedContrast extends Contrast {
  mode: ContrastMode;
}

/** An exported report has responses only for the default mode. */
export function useContrast(example: Example, ranked?: readonly string[]): SelectedContrast {
  const initial = getDefaultContrastMode(isCentroid.value);
  const toward = connection.editor ? getViewOption<ContrastMode>("toward", initial)[0] : initial;
  const [selectedLabel] = getViewOption<string>("toward label", "");
  return { mode: toward, ...resolveContrast(toward, example, ranked, selectedLabel) };
}

function selectContrast(toward: ContrastMode, label = ""): void {
  updateView({ options: { ...view.value.options, toward, "toward label": label } });
}

interface ChooserProps {
  labels: readonly string[];
  /** Best first. */
  ranked?: readonly string[];
  selected: SelectedContrast;
}

/** The choice of the label that weights are shown for. */
export function ContrastSelector({ labels, ranked = labels, selected }: ChooserProps): JSX.Element {
  const includedLabels = new Set([...ranked.slice(0, MAX_LABEL_CHOICES), selected.label]);
  const isLabelMode = selected.mode === "label";
  return (
    <>
      <SegmentedControl
        label="Highlight contributions to"
        value={selected.mode}
        choices={choices}
        onChange={selectContrast}
      />
      <Dropdown
        label="Show weights for"
        value={isLabelMode ? (selected.label ?? "") : ""}
        choices={[
          { value: "", title: "Any label…" },
          ...createChoices(
            labels.length > MAX_LABEL_CHOICES ? labels.filter((label) => includedLabels.has(label)) : labels,
          ),
        ]}
        onChange={(label) => selectContrast(label ? "label" : "predicted", label)}
      />
    </>
  );
}

/** The legend of the two highlight colours. */
export function ContrastLegend({
  explanation,
  label,
  against,
}: { explanation: CallResponse<"explanation"> } & Contrast): JSX.Element | null {
  if (explanation.basis === "none" || label === undefined) return null;
  return (
    <>
      <LabelLink class="word for clipped" label={label}>
        for {label}
      </LabelLink>
      {against === undefined ? (
        explanation.words.some(({ weight }) => weight < 0) && <span class="word against">against it</span>
      ) : (
        <LabelLink class="word against clipped" label={against}>
          for {against}
        </LabelLink>
      )}
    </>
  );
}

const METHOD_DESCRIPTIONS = {
  weights: { title: "weights", hint: "Each contribution is a feature's value times its weight" },
  shap: { title: "SHAP", hint: "Each contribution is a SHAP value, relative to the model's average output" },
  occlusion: { title: "occlusion", hint: "Each contribution is how much the score falls without that word or column" },
};

/** Names the method that computed the contributions, if it is known. */
export function MethodName({
  explanation: { method, basis },
}: {
  explanation: CallResponse<"explanation">;
}): JSX.Element | null {
  if (!method || basis === "none") return null;
  const { title, hint } = METHOD_DESCRIPTIONS[method];
  return (
    <span class="quiet" title={hint}>
      by {title}
    </span>
  );
}
