// The only file that imports the toolkit. The toolkit is archived, so replacing it must affect only this file.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
} from "@vscode/webview-ui-toolkit";
import { type ComponentChildren, h, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./controls.css";

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeCheckbox(), vsCodeDropdown(), vsCodeOption());

export interface Choice<Value extends string> {
  value: Value;
  title: string;
  /** A tooltip. */
  hint?: string;
}

interface ChooserProps<Value extends string> {
  /** The accessible name. */
  label: string;
  value: Value;
  choices: readonly Choice<Value>[];
  onChange(value: Value): void;
}

export function createChoices(names: readonly string[]): Choice<string>[] {
  return names.map((name) => ({ value: name, title: name }));
}

/** A codicon, by name. It is decorative: its parent must have an accessible name. */
export function Icon({ name }: { name: string }): JSX.Element {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ButtonProps {
  onClick(): void;
  children: ComponentChildren;
  primary?: boolean;
  disabled?: boolean;
  title?: string;
}

export function Button({ primary, disabled = false, ...rest }: ButtonProps): JSX.Element {
  // Preact clears a property by setting it to "", which the toolkit takes for true.
  return h("vscode-button", { ...rest, disabled, appearance: primary ? "primary" : "secondary" });
}

interface IconButtonProps {
  icon: string;
  label: string;
  onClick(): void;
  disabled?: boolean;
  /** For a toggle button. */
  pressed?: boolean;
  /** For a button that expands and collapses a region. */
  expanded?: boolean;
}

export function IconButton({ icon, label, onClick, disabled, pressed, expanded }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Checkbox({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}): JSX.Element {
  // The toolkit also fires this event for programmatic changes.
  const onchange = ({ target }: Event): void => {
    if ((target as HTMLInputElement).checked !== checked) onChange(!checked);
  };
  return h("vscode-checkbox", { checked, onchange }, children);
}

export function Dropdown<Value extends string>({ label, value, choices, onChange }: ChooserProps<Value>): JSX.Element {
  const element = useRef<HTMLElement & { selectedIndex: number }>(null);
  const selectedIndex = choices.findIndex((choice) => choice.value === value);
  useLayoutEffect(() => {
    if (element.current && element.current.selectedIndex >= 0) element.current.selectedIndex = selectedIndex;
  }, [selectedIndex]);
  const onchange = (): void => {
    const choice = choices[element.current?.selectedIndex ?? -1];
    if (choice && choice.value !== value) onChange(choice.value);
  };
  // The toolkit loses its selection when its options change, so `key` recreates it. Without `position`, it opens
  // toward the larger free area of the window, where the top of a pane may clip it.
  const key = choices.map((choice) => choice.title).join("\n");
  return h(
    "vscode-dropdown",
    { key, ref: element, "aria-label": label, title: label, value: String(selectedIndex), position: "below", onchange },
    choices.map(({ title }, index) => h("vscode-option", { key: index, value: String(index) }, title)),
  );
}

/** A native drop-down. Unlike `Dropdown`, it is cheap in hundreds, and no scrolling ancestor clips its list. */
export function Select<Value extends string>({ label, value, choices, onChange }: ChooserProps<Value>): JSX.Element {
  return (
    <span class="select">
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.title}
          </option>
        ))}
      </select>
      <Icon name="chevron-down" />
    </span>
  );
}

/** A radio group that shows all of its choices as buttons. */
export function SegmentedControl<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: ChooserProps<Value>): JSX.Element {
  return (
    <div class="segments" role="radiogroup" aria-label={label} onKeyDown={handleButtonGroupKeyDown}>
      {choices.map((choice) => (
        <button
          key={choice.value}
          type="button"
          role="radio"
          title={choice.hint}
          aria-checked={choice.value === value}
          tabIndex={choice.value === value ? 0 : -1}
          onClick={() => onChange(choice.value)}
        >
          {choice.title}
        </button>
      ))}
    </div>
  );
}

/** Handles the left and right arrow keys in a row of buttons that is a single tab stop. */
export function handleButtonGroupKeyDown(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey) return;
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const next = buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length);
  event.preventDefault();
  next?.focus();
  next?.click();
}
