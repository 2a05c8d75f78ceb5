import { getEntitySizes, NONE } from "./overlaps.ts";

/** The number of series colours, excluding orange, which marks errors. */
const COLOUR_COUNT = 9;
/** The approximate number of visible mentions on each side of a mention. */
const NEIGHBOUR_RADIUS = 20;

/** The largest entities get a distinct colour each. Every other gets the colour least used near its mentions. */
export function assignEntityColours(entityByMention: Int32Array): Int32Array {
  const entities = entityByMention.filter((entity) => entity !== NONE);
  const positions = Array.from(getEntitySizes(entities), (): number[] => []);
  for (const [position, entity] of entities.entries()) positions[entity].push(position);
  const colours = new Int32Array(positions.length).fill(NONE);
  const entitiesBySize = [...positions.keys()].sort((a, b) => positions[b].length - positions[a].length);
  for (const [rank, entity] of entitiesBySize.entries()) {
    const conflictScores = new Float64Array(COLOUR_COUNT);
    for (const position of positions[entity]) {
      const end = Math.min(entities.length, position + NEIGHBOUR_RADIUS + 1);
      for (let neighbour = Math.max(0, position - NEIGHBOUR_RADIUS); neighbour < end; neighbour++) {
        const colour = colours[entities[neighbour]];
        if (colour !== NONE) conflictScores[colour] += 1 / Math.abs(neighbour - position);
      }
    }
    colours[entity] = rank < COLOUR_COUNT ? rank : conflictScores.lastIndexOf(Math.min(...conflictScores));
  }
  return colours;
}
