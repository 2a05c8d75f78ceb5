import { findLowerBound } from "../../../src/core/collections/sorting.ts";
import { joinWithAnd } from "../../../src/core/query/build.ts";
import type { Operator } from "../../../src/core/query/syntax.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";

export type Density = CallResponse<"regressionCharts">["fit"];

export interface Bin {
  x: number;
  y: number;
}

/** A rectangle of bins, by two opposite corners that are both inside it. */
export type Box = readonly [Bin, Bin];

export interface Axis {
  title: string;
  /** The query that compares this axis's values with a number. */
  createComparison(value: number, operator: Operator): string;
}

export interface Plot {
  density: Density;
  x: Axis;
  y: Axis;
}

/** Indexes of edges: left, right, bottom, top. */
function getEdgeIndexes([first, second]: Box): number[] {
  return (["x", "y"] as const).flatMap((axis) => [
    Math.min(first[axis], second[axis]),
    Math.max(first[axis], second[axis]) + 1,
  ]);
}

/** The values at a box's left, right, bottom and top. */
export function getBoxBounds({ xEdges, yEdges }: Density, box: Box): number[] {
  return getEdgeIndexes(box).map((side, index) => (index < 2 ? xEdges : yEdges)[side]);
}

export function createBoundsQuery({ x, y }: Plot, [left, right, bottom, top]: readonly number[]): string {
  return joinWithAnd(
    x.createComparison(left, ">="),
    x.createComparison(right, "<"),
    y.createComparison(bottom, ">="),
    y.createComparison(top, "<"),
  );
}

/** Returns the bounds in `query` if it is a brush query for `plot`, so that Back and saved views restore the brush. */
export function parseBoundsQuery(plot: Plot, query: string | undefined): number[] | undefined {
  const bounds = query?.split(" AND ").map((term) => Number(term.split(" ").at(-1)));
  return bounds && createBoundsQuery(plot, bounds) === query ? bounds : undefined;
}

export function countExamplesInBox({ x, y, counts }: Density, box: Box): number {
  const [left, right, bottom, top] = getEdgeIndexes(box);
  let count = 0;
  for (let cell = 0; cell < counts.length; cell++)
    if (x[cell] >= left && x[cell] < right && y[cell] >= bottom && y[cell] < top) count += counts[cell];
  return count;
}

export function clampBin({ xEdges, yEdges }: Density, { x, y }: Bin): Bin {
  return { x: Math.max(0, Math.min(xEdges.length - 2, x)), y: Math.max(0, Math.min(yEdges.length - 2, y)) };
}

export function findBin(density: Density, x: number, y: number): Bin {
  return clampBin(density, { x: findLowerBound(density.xEdges, x) - 1, y: findLowerBound(density.yEdges, y) - 1 });
}

/** Returns the non-empty bin nearest to `target`, if one is within `radius` bins. */
export function findNearestNonEmptyBin({ x, y }: Density, target: Bin, radius: number): Bin | undefined {
  let nearest: Bin | undefined;
  let minDistance = radius;
  for (let cell = 0; cell < x.length; cell++) {
    const distance = Math.hypot(x[cell] - target.x, y[cell] - target.y);
    if (distance < minDistance) [nearest, minDistance] = [{ x: x[cell], y: y[cell] }, distance];
  }
  return nearest;
}
