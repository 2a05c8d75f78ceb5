import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { toDiagnostic } from "../../../../src/core/errors.ts";
import type { MetricInfo } from "../../../../src/core/metrics/metric.ts";
import { formatCountWithNoun, formatMetric, formatNumber, formatPercent } from "../../../../src/core/text/format.ts";
import type { CallInput, CallResponse } from "../../../../src/engine/protocol.ts";
import { Button, type Choice, Dropdown } from "../../../controls.tsx";
import { sendRequest } from "../../../engine-calls.tsx";
import { getViewOption } from "../../../state.ts";
import { parseNumberInput } from "./number-input.ts";
import { areThresholdsEqual, type ThresholdState, type ThresholdTable } from "./threshold-state.ts";

type Goal = CallInput<"bestThresholds">;
type OptimizationResult = CallResponse<"bestThresholds">;

const goalParameters: Partial<Record<Goal["kind"], { name: string; initial: string; hint: string }>> = {
  precision: { name: "Precision floor", initial: "90%", hint: "The least precision that each label may have" },
  cost: { name: "Cost ratio", initial: "2", hint: "How many misses one false positive costs" },
};

function getGoalOptions({ boundary }: ThresholdTable): Choice<Goal["kind"]>[] {
  return [
    { value: "f1", title: boundary ? "F1" : "total F1" },
    { value: "accuracy", title: boundary ? "accuracy" : "total accuracy" },
    { value: "precision", title: "a precision floor" },
    { value: "cost", title: "a cost ratio" },
  ];
}

function createGoal(kind: Goal["kind"], inputText: string): Goal {
  if (kind === "f1" || kind === "accuracy") return { kind };
  const value = parseNumberInput(inputText) || 0;
  // No precision is above 1, so "90" can only be a percentage.
  return { kind, value: kind === "precision" && value > 1 ? value / 100 : value };
}

/** The controls that set all thresholds at once: Best for, Clear, Reset and Save. */
export function Actions({ state }: { state: ThresholdState }): JSX.Element {
  const { table } = state;
  const [kind, setKind] = getViewOption<Goal["kind"]>("threshold goal", "f1");
  const parameter = goalParameters[kind];
  const [inputText, setInputText] = getViewOption<string>(`threshold ${kind}`, parameter?.initial ?? "");
  const [result, setResult] = useState<{ table?: ThresholdTable; best?: OptimizationResult; errorMessage?: string }>(
    {},
  );
  const [isBusy, setBusy] = useState(false);
  const committed = state.committed.value;
  const isSaved = areThresholdsEqual(committed, state.saved.value);

  const applyGoal = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      const best = await sendRequest("bestThresholds", createGoal(kind, inputText), { model: table.model });
      setResult({ table, best });
      state.setThresholds(new Map(Object.entries(best.thresholds)));
    } catch (error) {
      setResult({ table, errorMessage: toDiagnostic(error).message });
    }
    setBusy(false);
  };
  const { best, errorMessage } = result.table === table ? result : {};
  return (
    <div class="threshold-actions">
      <div class="toolbar">
        <span>Best for</span>
        <Dropdown label="Best for" value={kind} choices={getGoalOptions(table)} onChange={setKind} />
        {parameter && (
          <input
            type="text"
            class="threshold-input"
            aria-label={parameter.name}
            title={parameter.hint}
            value={inputText}
            onInput={({ currentTarget }) => setInputText(currentTarget.value)}
            onKeyDown={({ key }) => key === "Enter" && void applyGoal()}
          />
        )}
        <Button title="Set every threshold for this goal" onClick={() => void applyGoal()}>
          Apply
        </Button>
        <span class="spacer" />
        <Button
          title="Take every threshold away"
          disabled={committed.size === 0}
          onClick={() => state.setThresholds(new Map())}
        >
          Clear
        </Button>
        <Button
          title="Go back to the experiment file's thresholds"
          disabled={isSaved}
          onClick={() => state.setThresholds(state.saved.value)}
        >
          Reset
        </Button>
        <SaveButton state={state} isSaved={isSaved} />
      </div>
      <div class="threshold-status" role="status">
        {errorMessage ? (
          <span class="wrong-ink">{errorMessage}</span>
        ) : best && areThresholdsEqual(new Map(Object.entries(best.thresholds)), committed) ? (
          best.metrics.map((metric) => <MetricGain key={metric.key} metric={metric} best={best} />)
        ) : (
          <DecisionRule table={table} hasThresholds={committed.size > 0} />
        )}
      </div>
    </div>
  );
}

/** Save and Undo save are one element, so that it keeps the keyboard focus. */
function SaveButton({ state, isSaved }: { state: ThresholdState; isSaved: boolean }): JSX.Element {
  const previousThresholds = state.beforeSave.value;
  return previousThresholds ? (
    <Button
      title="Put the experiment file's earlier thresholds back"
      onClick={() => void state.undoSave(previousThresholds)}
    >
      Undo save
    </Button>
  ) : (
    <Button
      primary
      title="Write these thresholds to the experiment file"
      disabled={isSaved}
      onClick={() => void state.save()}
    >
      Save
    </Button>
  );
}

function DecisionRule({
  table: { boundary, overriddenCount, labelSet },
  hasThresholds,
}: {
  table: ThresholdTable;
  hasThresholds: boolean;
}): JSX.Element {
  const rule = boundary
    ? `An example is ${labelSet.labels[boundary.positive]} if its score reaches the threshold.`
    : "An example is rejected if its best score is below that label's threshold.";
  if (overriddenCount === 0 || hasThresholds) return <p>{rule}</p>;
  return (
    <p>
      {rule} The file does otherwise for {formatCountWithNoun(overriddenCount, "example")}, and stands until a threshold
      is set.
    </p>
  );
}

function MetricGain({ metric, best }: { metric: MetricInfo; best: OptimizationResult }): JSX.Element {
  const [original, fitted, heldOut] = [best.original, best.fitted, best.heldOut].map((metrics) => metrics[metric.key]);
  const gain = original === null || heldOut === null ? undefined : heldOut - original;
  const format = metric.displayFormat === "fraction" ? formatPercent : formatNumber;
  return (
    <p>
      {metric.title} {formatMetric(metric, original)} before any threshold, {formatMetric(metric, fitted)} tuned here,{" "}
      <strong title={`Each of ${best.folds} folds is decided by the thresholds that are best for the others`}>
        {formatMetric(metric, heldOut)} cross-validated
      </strong>{" "}
      {gain === 0 && "(no change)"}
      {gain ? (
        <span class={gain < 0 === Boolean(metric.lowerIsBetter) ? "right-ink" : "wrong-ink"}>
          ({gain > 0 ? "+" : "−"}
          {format(Math.abs(gain))})
        </span>
      ) : null}
    </p>
  );
}
