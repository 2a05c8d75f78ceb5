import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { SourceLocation } from "../../src/core/source-location.ts";
import { formatCount, formatCountWithNoun } from "../../src/core/text/format.ts";
import { IconButton } from "../controls.tsx";
import { LocationLink } from "../links.tsx";
import { getShortcutKey } from "../notes/shortcuts.tsx";
import { model } from "../state.ts";
import type { ErrorSelection } from "./selection.ts";
import "./structures.css";

interface ButtonsProps {
  disabled: boolean;
  step(direction: 1 | -1): void;
  /** Undefined while nothing is selected. */
  clearSelection?(): void;
}

/** Previous and next error buttons. E and Shift+E step from anywhere in the view, and Escape clears the selection. */
export function StepButtons({ disabled, step, clearSelection }: ButtonsProps): JSX.Element {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const shortcut = getShortcutKey(event);
      if (shortcut === "e" && !disabled) step(event.shiftKey ? -1 : 1);
      if (shortcut === "escape") clearSelection?.();
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  });
  return (
    <span class="step-buttons">
      <IconButton icon="arrow-up" label="Previous error (Shift+E)" disabled={disabled} onClick={() => step(-1)} />
      <IconButton icon="arrow-down" label="Next error (E)" disabled={disabled} onClick={() => step(1)} />
    </span>
  );
}

interface StepperProps extends ErrorSelection {
  /** The noun for one of `errors`. */
  noun?: string;
  /** The file and line of the prediction. */
  location?: SourceLocation;
  /** The diagram's legend. */
  children?: ComponentChildren;
}

export function ErrorStepper({
  errors,
  selectedIndex,
  select,
  noun = "error",
  location,
  children,
}: StepperProps): JSX.Element {
  const index = errors.indexOf(selectedIndex ?? Number.NaN);
  return (
    <div class="toolbar error-stepper">
      <StepButtons
        disabled={errors.length === 0}
        step={(direction) => select(errors.at((direction < 0 ? Math.max(index, 0) - 1 : index + 1) % errors.length))}
        clearSelection={selectedIndex === undefined ? undefined : () => select()}
      />
      <span class="quiet" hidden={!model.value}>
        {index >= 0 && `${formatCount(index + 1)} of `}
        {formatCountWithNoun(errors.length, noun)}
      </span>
      {location && <LocationLink location={location} />}
      <span class="drawing-key">{children}</span>
    </div>
  );
}
