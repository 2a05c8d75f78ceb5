const MAX_PASSES = 6;
/** Limits passes × layers, so that the layout stays fast with many layers. */
const MAX_LAYER_MOVES = 60;
/** The maximum number of positions that a layer moves in one step. */
const MAX_MOVE_DISTANCE = 9;

/** A layer's edges, at evenly spaced points from left to right. As on a screen, the top has the smaller numbers. */
export interface Band {
  top: number[];
  bottom: number[];
}

type Curves = readonly (readonly number[])[];

function sumThicknesses(thicknesses: Curves): number[] {
  return (thicknesses[0] ?? []).map((_, point) => thicknesses.reduce((total, curve) => total + curve[point], 0));
}

/** Stacks layers symmetrically about a centre line, scaled so that the maximum total thickness is `height`. */
export function stackLayers(thicknesses: Curves, height: number): Band[] {
  const totals = sumThicknesses(thicknesses);
  const scale = height / (Math.max(...totals) || 1);
  let edge = totals.map((total) => (height - scale * total) / 2);
  return thicknesses.map((curve) => {
    const top = edge;
    edge = top.map((level, point) => level + scale * curve[point]);
    return { top, bottom: edge };
  });
}

/** The squared slopes of the layers' middles, weighted by thickness (Byron and Wattenberg 2008). */
export function computeWiggle(
  thicknesses: Curves,
  order: readonly number[],
  totals = sumThicknesses(thicknesses),
): number {
  let cost = 0;
  for (let point = 1; point < totals.length; point++) {
    let slope = (totals[point - 1] - totals[point]) / 2;
    for (const layer of order) {
      const curve = thicknesses[layer];
      const delta = curve[point] - curve[point - 1];
      cost += curve[point] * (slope + delta / 2) ** 2;
      slope += delta;
    }
  }
  return cost;
}

/** Returns a layer order with low wiggle and similar layers adjacent, by local search that moves one layer at a time. */
export function orderLayers(thicknesses: Curves, getSimilarity: (first: number, second: number) => number): number[] {
  let order = [...thicknesses.keys()];
  const totals = sumThicknesses(thicknesses);
  const computeDissimilarity = (layers: readonly number[]): number =>
    layers.reduce((sum, layer, index) => sum + (index > 0 ? 1 - getSimilarity(layers[index - 1], layer) : 0), 0);
  const [initialWiggle, initialDissimilarity] = [
    computeWiggle(thicknesses, order, totals) || 1,
    computeDissimilarity(order) || 1,
  ];
  // Similarity varies less between orders than wiggle does, so it has a larger weight.
  const computeCost = (layers: readonly number[]): number =>
    computeWiggle(thicknesses, layers, totals) / initialWiggle +
    (3 * computeDissimilarity(layers)) / initialDissimilarity;

  const passes = Math.min(MAX_PASSES, MAX_LAYER_MOVES / order.length);
  let minCost = computeCost(order);
  for (let pass = 0, previousCost = Infinity; pass < passes && minCost < previousCost; pass++) {
    previousCost = minCost;
    for (let from = 0; from < order.length; from++) {
      for (
        let to = Math.max(0, from - MAX_MOVE_DISTANCE);
        to < Math.min(order.length, from + MAX_MOVE_DISTANCE + 1);
        to++
      ) {
        const moved = order.toSpliced(from, 1).toSpliced(to, 0, order[from]);
        const cost = computeCost(moved);
        if (cost < minCost) [order, minCost] = [moved, cost];
      }
    }
  }
  return order;
}
