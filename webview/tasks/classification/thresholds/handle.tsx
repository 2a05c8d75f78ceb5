import type { JSX, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import {
  type CandidateScores,
  countAccepted,
  type ThresholdPoint,
} from "../../../../src/core/metrics/threshold-curves.ts";
import { parseThreshold } from "./number-input.ts";
import type { Plot } from "./plots.ts";
import type { ThresholdState } from "./threshold-state.ts";

const STEPS_BY_KEY: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const JUMPS_BY_KEY: Record<string, number> = { End: Infinity, Home: -Infinity };

export interface HandleProps {
  state: ThresholdState;
  label: string;
  candidateScores: CandidateScores;
  /** In descending order of threshold. */
  stops: readonly ThresholdPoint[];
  /** Undefined if the label has no threshold. */
  threshold: number | undefined;
  /** The handle's position: `threshold`, or the default if it is undefined. */
  effectiveThreshold: number;
}

/** Raises the threshold by `steps` stops. Each stop accepts fewer examples, so every key press changes the counts. */
function stepThreshold({ state, label, candidateScores, stops, effectiveThreshold }: HandleProps, steps: number): void {
  const { right, wrong } = countAccepted(candidateScores, effectiveThreshold);
  const stopsAhead = stops.filter((stop) => Math.sign(right + wrong - stop.right - stop.wrong) === Math.sign(steps));
  if (steps > 0) stopsAhead.reverse();
  if (stopsAhead.length > 0)
    state.previewThreshold(label, stopsAhead[Math.min(Math.abs(steps), stopsAhead.length) - 1].threshold);
}

/** Overlays a chart. A pointer press anywhere on it moves the handle to the nearest threshold. */
export function Handle(props: HandleProps & { plot: Plot; description: string }): JSX.Element {
  const { state, label, stops, effectiveThreshold, plot, description } = props;
  const handleElement = useRef<HTMLDivElement>(null);
  /** Measured once per drag, since the layout may shift during it, as when the header gains a line. */
  const dragBounds = useRef<DOMRect | undefined>(undefined);
  const { x, y } = plot.getHandlePosition(effectiveThreshold);

  const moveToPointer = ({ clientX, clientY }: PointerEvent): void => {
    const box = dragBounds.current;
    if (box)
      state.previewThreshold(
        label,
        plot.getThresholdAtPoint({ x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height }),
      );
  };
  const startDrag = (event: TargetedPointerEvent<HTMLDivElement>): void => {
    if (event.button !== 0) return;
    event.preventDefault();
    handleElement.current?.focus({ preventScroll: true });
    dragBounds.current = event.currentTarget.getBoundingClientRect();
    event.currentTarget.setPointerCapture(event.pointerId);
    if (event.target !== handleElement.current) moveToPointer(event);
  };
  const endDrag = (): void => {
    dragBounds.current = undefined;
    state.commitPreview();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // Left and Right move the handle in that direction; on a curve, a higher threshold is further left.
    const rightArrowStep = y === undefined ? 1 : -1;
    const steps = { ...STEPS_BY_KEY, ...JUMPS_BY_KEY, ArrowRight: rightArrowStep, ArrowLeft: -rightArrowStep }[
      event.key
    ];
    if (event.key === "Escape") {
      dragBounds.current = undefined;
      state.cancelPreview();
    }
    if (steps === undefined || event.altKey) return;
    event.preventDefault();
    stepThreshold(props, steps);
  };

  return (
    <div
      class={`chart-plot threshold-plot${y === undefined ? " upright" : ""}`}
      style={{ "--x": x, "--y": y ?? 1 }}
      onPointerDown={startDrag}
      onPointerMove={moveToPointer}
      onLostPointerCapture={endDrag}
    >
      <div
        ref={handleElement}
        class={`threshold-handle${props.threshold === undefined ? " unset" : ""}`}
        role="slider"
        tabIndex={0}
        aria-label={`Threshold of ${label}`}
        aria-valuemin={Math.min(effectiveThreshold, stops[stops.length - 1].threshold)}
        aria-valuemax={Math.max(effectiveThreshold, stops[0].threshold)}
        aria-valuenow={effectiveThreshold}
        aria-valuetext={`${props.threshold ?? "none"}: ${description}`}
        onKeyDown={onKeyDown}
        onKeyUp={() => dragBounds.current || state.commitPreview()}
        onBlur={endDrag}
      />
    </div>
  );
}

/** A text input for the threshold. Typing previews it, and Enter or blur commits it. Empty text removes it. */
export function ThresholdInput(props: HandleProps & { placeholder: string }): JSX.Element {
  const { state, label, threshold, placeholder } = props;
  const [inputText, setInputText] = useState<string>();
  const parseInput = (text: string): number | undefined => parseThreshold(text, state.hasUnitScores.value);
  const isInvalid = inputText !== undefined && Number.isNaN(parseInput(inputText));
  const hint = state.hasUnitScores.value ? "Type 0 to 1, or a percentage such as 80%." : "Type a number.";
  const onTextInput = (text: string): void => {
    const value = parseInput(text);
    setInputText(text);
    if (Number.isNaN(value)) state.cancelPreview();
    else state.previewThreshold(label, value);
  };
  const commitInput = (): void => {
    setInputText(undefined);
    state.commitPreview();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") state.cancelPreview();
    if (event.key === "Escape" || (event.key === "Enter" && !isInvalid)) commitInput();
    if (!(event.key in STEPS_BY_KEY)) return;
    event.preventDefault();
    setInputText(undefined);
    stepThreshold(props, STEPS_BY_KEY[event.key]);
  };
  return (
    <>
      <input
        type="text"
        inputMode="decimal"
        class="threshold-input"
        aria-label={`Threshold of ${label}, as a number`}
        aria-invalid={isInvalid}
        title="Threshold. Leave it empty for none."
        placeholder={placeholder}
        value={inputText ?? threshold ?? ""}
        onInput={({ currentTarget }) => onTextInput(currentTarget.value)}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key in STEPS_BY_KEY && commitInput()}
        onBlur={commitInput}
      />
      {isInvalid && (
        <p class="threshold-hint" role="alert">
          {hint}
        </p>
      )}
    </>
  );
}
