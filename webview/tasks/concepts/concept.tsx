import type { JSX } from "preact";
import { createComparison, createModelComparison } from "../../../src/core/query/build.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { modelName } from "../../state.ts";

export type Graph = CallResponse<"conceptGraph">;
export type Concept = Graph["concepts"][number];
export type Edge = Graph["edges"][number];

export function getSideName(side: Concept["side"]): string {
  return side === "predicted" ? modelName.value : side;
}

/** Selects the examples in which the concept has the same outcome as in this one. */
export function createConceptQuery({ label, side }: Concept, isScored: boolean): string {
  if (isScored)
    return createModelComparison(modelName.value, { gold: "missed", predicted: "extra", both: "kept" }[side], label);
  return side === "gold"
    ? createComparison("gold", label)
    : createModelComparison(modelName.value, "prediction", label);
}

/** Centred on the origin: a circle for the gold, a diamond for the model, and one within the other for both. */
export function Shape({ side, radius }: { side: Concept["side"]; radius: number }): JSX.Element {
  const halfDiagonal = radius * (side === "both" ? 0.8 : 1.2);
  return (
    <>
      {side !== "predicted" && <circle class="concepts-circle" r={radius} />}
      {side !== "gold" && (
        <path
          class="concepts-diamond"
          d={`M${-halfDiagonal} 0L0 ${halfDiagonal}L${halfDiagonal} 0L0 ${-halfDiagonal}Z`}
        />
      )}
    </>
  );
}

export function SideIcon({ side }: { side: Concept["side"] }): JSX.Element {
  return (
    <svg class="concepts-side" viewBox="-7 -7 14 14" role="img" aria-label={getSideName(side)}>
      <Shape side={side} radius={side === "both" ? 7 : 5.5} />
    </svg>
  );
}
