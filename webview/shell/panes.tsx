import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "../controls.tsx";
import { getViewOption, SIZE_OPTION_PREFIX } from "../state.ts";
import "./panes.css";

const MIN_SIZE_RATIO = 0.12;

interface PaneProps {
  id: string;
  name: string;
  heading: ComponentChildren;
  children: ComponentChildren;
  /** Called before anything in it is clicked, or pressed with the keyboard. */
  onInteract?(): void;
}

/** A region that collapses to its heading. */
export function Pane({ id, name, heading, children, onInteract }: PaneProps): JSX.Element {
  const [isCollapsed, setCollapsed] = getViewOption(`${id} folded`, false);
  return (
    <section class={`pane${isCollapsed ? " folded" : ""}`} aria-label={name} onClickCapture={onInteract}>
      <div class="pane-heading">
        <IconButton
          icon={isCollapsed ? "chevron-right" : "chevron-down"}
          label={`Fold the ${name.toLowerCase()}`}
          expanded={!isCollapsed}
          onClick={() => setCollapsed(!isCollapsed)}
        />
        {heading}
      </div>
      <div class="pane-body" hidden={isCollapsed}>
        {children}
      </div>
    </section>
  );
}

interface SplitProps {
  /** The key under which the user's size is stored. */
  id: string;
  direction: "row" | "column";
  /** The first part's fraction of the container, until the user drags the sash. */
  sizeRatio: number;
  first: ComponentChildren;
  second: ComponentChildren;
  hideFirst?: boolean;
}

/** Two parts with a sash between them. The first keeps its state when the second mounts or unmounts. */
export function Split({ id, direction, sizeRatio: initialRatio, first, second, hideFirst }: SplitProps): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const [storedRatio, setStoredRatio] = getViewOption(`${SIZE_OPTION_PREFIX}${id} ${direction}`, 0);
  const [draggedRatio, setDraggedRatio] = useState<number>();
  const sizeRatio = draggedRatio ?? (storedRatio || initialRatio);
  const clampRatio = (value: number): number =>
    Math.round(1000 * Math.max(MIN_SIZE_RATIO, Math.min(1 - MIN_SIZE_RATIO, value))) / 1000;

  const onPointerMove = ({ clientX, clientY }: PointerEvent): void => {
    const box = container.current?.getBoundingClientRect();
    if (draggedRatio === undefined || !box) return;
    setDraggedRatio(
      clampRatio(direction === "row" ? (clientX - box.left) / box.width : (clientY - box.top) / box.height),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (step && !event.altKey) setStoredRatio(clampRatio(sizeRatio + step * 0.04));
  };
  return (
    <div ref={container} class={`split ${direction}`}>
      <div class="split-part" style={{ "--size-ratio": sizeRatio }} hidden={hideFirst && Boolean(second)}>
        {first}
      </div>
      {second && !hideFirst && (
        <div
          class="sash"
          role="separator"
          aria-label="Resize"
          aria-orientation={direction === "row" ? "vertical" : "horizontal"}
          aria-valuenow={Math.round(100 * sizeRatio)}
          tabIndex={0}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            setDraggedRatio(sizeRatio);
          }}
          onPointerMove={onPointerMove}
          onLostPointerCapture={() => {
            if (draggedRatio !== undefined) setStoredRatio(draggedRatio);
            setDraggedRatio(undefined);
          }}
          onDblClick={() => setStoredRatio(0)}
          onKeyDown={onKeyDown}
        />
      )}
      {second && (
        <div class="split-part" style={{ "--size-ratio": 1 - sizeRatio }}>
          {second}
        </div>
      )}
    </div>
  );
}
