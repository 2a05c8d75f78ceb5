import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { scaleLinear } from "d3-scale";
import { computeMean, computeSum } from "../../../src/core/metrics/metric.ts";
import type { Graph } from "./concept.tsx";

/** How many nearest neighbours attract each concept in the simulation. Their edges are visible by default. */
export const DEFAULT_NEIGHBOUR_COUNT = 5;
export const LINE_HEIGHT = 14;
const MAX_LINE_LENGTH = 22;
const CHARACTER_WIDTH = 6.6;
const SIMULATION_TICKS = 200;
const MAX_SEPARATION_ROUNDS = 40;
const MARGIN = 12;
const RADII: [min: number, max: number] = [5, 12];

export interface Point {
  x: number;
  y: number;
}

export interface Node extends Point {
  /** An index into the graph's concepts. */
  concept: number;
  radius: number;
  /** The wrapped label. */
  lines: string[];
}

export interface Layout {
  nodes: Node[];
  /** From 0 for the least similar pair to 1 for the most. */
  getStrength(similarity: number): number;
}

function createExtentScale(values: number[], range: [number, number]): (value: number) => number {
  return scaleLinear([Math.min(...values), Math.max(...values)], range).clamp(true);
}

/** Returns at most two lines. Similar concepts' names differ mostly at the end, so the middle is truncated. */
function wrapLabel(label: string): string[] {
  if (label.length <= MAX_LINE_LENGTH) return [label];
  const space = label.lastIndexOf(" ", Math.min(MAX_LINE_LENGTH, Math.ceil(label.length / 2) + 4));
  const end = space > 0 ? space : MAX_LINE_LENGTH;
  const rest = label.slice(end).trimStart();
  const last = rest.length > MAX_LINE_LENGTH ? `…${rest.slice(-MAX_LINE_LENGTH).replace(/^\S* /, "")}` : rest;
  return [label.slice(0, end), last];
}

/** Deterministic: d3 starts from a spiral, and its jitter is seeded. */
export function layOutGraph({ concepts, edges }: Graph): Layout {
  const drawnConcepts = [...concepts.entries()].filter(([, { isDrawn }]) => isDrawn);
  const getRadius = createExtentScale(
    drawnConcepts.map(([, { depth = 0 }]) => depth),
    RADII,
  );
  const nodes = drawnConcepts.map(
    ([concept, { label, depth = 0 }]): Node => ({
      concept,
      radius: getRadius(depth),
      lines: wrapLabel(label),
      x: NaN,
      y: NaN,
    }),
  );
  const forceEdges = edges.filter(({ rank = Infinity }) => rank <= DEFAULT_NEIGHBOUR_COUNT);
  const getStrength = createExtentScale(
    forceEdges.map(({ similarity }) => similarity),
    [0, 1],
  );
  const links = forceEdges.map(({ ends: [source, target], similarity }) => ({
    source,
    target,
    strength: getStrength(similarity),
  }));
  const linkForce = forceLink<Node, (typeof links)[number]>(links)
    .id(({ concept }) => concept)
    .distance(({ strength }) => 280 - 220 * strength)
    .strength(({ strength }) => 0.08 + 0.5 * strength);
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / SIMULATION_TICKS))
    .force("pull", linkForce)
    .force("push", forceManyBody().strength(-240))
    .force("x", forceX().strength(0.03))
    .force("y", forceY().strength(0.03))
    .tick(SIMULATION_TICKS);
  return { nodes: rotateToPrincipalAxis(nodes), getStrength };
}

/** Rotates the nodes so that their principal axis is horizontal, like the frame's longer side. */
function rotateToPrincipalAxis(nodes: readonly Node[]): Node[] {
  const centre = { x: -computeMean(nodes.map(({ x }) => x)), y: -computeMean(nodes.map(({ y }) => y)) };
  const points = nodes.map((node) => translatePoint(node, centre));
  const angle =
    Math.atan2(computeSum(points.map(({ x, y }) => 2 * x * y)), computeSum(points.map(({ x, y }) => x * x - y * y))) /
    2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(({ x, y }, index) => ({ ...nodes[index], x: x * cos + y * sin, y: y * cos - x * sin }));
}

function getHalfWidth({ lines: [first, second = ""], radius }: Node): number {
  return Math.max(radius, (Math.max(first.length, second.length) * CHARACTER_WIDTH) / 2) + 3;
}

/** Returns the distance from the node's centre to the bottom of its label. */
function getBottomOffset({ lines, radius }: Node): number {
  return radius + lines.length * LINE_HEIGHT + 1;
}

/** Separates overlapping nodes and labels along the axis of smaller overlap. d3's collision force has only circles. */
function resolveOverlaps(nodes: readonly Node[]): void {
  for (let round = 0, hasMoved = true; hasMoved && round < MAX_SEPARATION_ROUNDS; round++) {
    hasMoved = false;
    for (let index = 0; index < nodes.length; index++) {
      for (let otherIndex = 0; otherIndex < index; otherIndex++) {
        const [node, other] = [nodes[index], nodes[otherIndex]];
        const y =
          (node.y < other.y ? getBottomOffset(node) + other.radius : getBottomOffset(other) + node.radius) +
          4 -
          Math.abs(node.y - other.y);
        const x = getHalfWidth(node) + getHalfWidth(other) - Math.abs(node.x - other.x);
        if (x < 1 || y < 1) continue;
        const axis = x < y ? "x" : "y";
        const displacement = (Math.min(x, y) / 2) * (Math.sign(node[axis] - other[axis]) || 1);
        node[axis] += displacement;
        other[axis] -= displacement;
        hasMoved = true;
      }
    }
  }
}

function getExtent(values: number[]): { middle: number; size: number } {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  return { middle: (min + max) / 2, size: max - min || 1 };
}

/**
 * Returns the nodes positioned in a frame, and the zoom scale at which all are visible. Edges shrink before labels do,
 * and grow to fill a larger frame. Both axes are scaled equally, so that edge lengths remain comparable.
 */
export function fitToFrame(nodes: readonly Node[], width: number, height: number): { nodes: Node[]; scale: number } {
  const maxFittingScale = Math.min(
    (width - 2 * (MARGIN + computeMean(nodes.map(getHalfWidth)))) / getExtent(nodes.map(({ x }) => x)).size,
    (height - 2 * (MARGIN + RADII[1] + LINE_HEIGHT)) / getExtent(nodes.map(({ y }) => y)).size,
  );
  const positionScale = Math.max(Math.min(1, Math.sqrt(nodes.length) / 8), Math.min(1.5, maxFittingScale));
  const positioned = nodes.map((node) => ({ ...node, x: positionScale * node.x, y: positionScale * node.y }));
  resolveOverlaps(positioned);
  const xExtent = getExtent(positioned.flatMap((node) => [node.x - getHalfWidth(node), node.x + getHalfWidth(node)]));
  const yExtent = getExtent(positioned.flatMap((node) => [node.y - node.radius, node.y + getBottomOffset(node)]));
  const scale = Math.min(1, width / (xExtent.size + MARGIN), height / (yExtent.size + 2 * MARGIN));
  const offset = { x: width / scale / 2 - xExtent.middle, y: height / scale / 2 - yExtent.middle };
  return { nodes: positioned.map((node) => ({ ...node, ...translatePoint(node, offset) })), scale };
}

export function translatePoint({ x, y }: Point, offset: Point = { x: 0, y: 0 }): Point {
  return { x: x + offset.x, y: y + offset.y };
}

export function getDistanceToSegment(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const projection = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const fraction = Math.max(0, Math.min(1, projection));
  return Math.hypot(from.x + fraction * dx - point.x, from.y + fraction * dy - point.y);
}
