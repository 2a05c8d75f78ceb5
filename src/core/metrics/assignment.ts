/** The candidate pairs, as parallel lists. Weights are positive. */
export interface WeightedEdges {
  rows: ArrayLike<number>;
  columns: ArrayLike<number>;
  weights: ArrayLike<number>;
}

/** A binary heap of columns, ordered by ascending distance. */
class MinHeap {
  private readonly entries: { distance: number; column: number }[] = [];

  push(distance: number, column: number): void {
    const { entries } = this;
    let index = entries.length;
    for (; index > 0 && entries[(index - 1) >> 1].distance > distance; index = (index - 1) >> 1)
      entries[index] = entries[(index - 1) >> 1];
    entries[index] = { distance, column };
  }

  pop(): number | undefined {
    const { entries } = this;
    const nearest = entries[0];
    const last = entries.pop();
    if (!last || last === nearest) return last?.column;
    let index = 0;
    for (let child = 1; child < entries.length; child = 2 * index + 1) {
      if (child + 1 < entries.length && entries[child + 1].distance < entries[child].distance) child++;
      if (entries[child].distance >= last.distance) break;
      entries[index] = entries[child];
      index = child;
    }
    entries[index] = last;
    return nearest.column;
  }
}

/**
 * Returns a maximum-weight bipartite matching: for each row, the index of its edge or -1.
 * This is the Hungarian method by shortest augmenting paths. It visits only the listed edges, since a long document has
 * thousands of entities on each side but few that overlap, and a dense matrix would take cubic time.
 */
export function findMaxWeightAssignment(
  rowCount: number,
  columnCount: number,
  { rows, columns, weights }: WeightedEdges,
): Int32Array {
  const firstEdge = new Int32Array(rowCount).fill(-1);
  const nextEdge = new Int32Array(rows.length);
  for (let edge = rows.length - 1; edge >= 0; edge--) {
    nextEdge[edge] = firstEdge[rows[edge]];
    firstEdge[rows[edge]] = edge;
  }
  const edgeOfRow = new Int32Array(rowCount).fill(-1);
  const rowOfColumn = new Int32Array(columnCount).fill(-1);
  const potentials = new Float64Array(columnCount);
  const distances = new Float64Array(columnCount).fill(Infinity);
  const predecessorEdges = new Int32Array(columnCount);
  const settledFor = new Int32Array(columnCount).fill(-1);

  for (let start = 0; start < rowCount; start++) {
    const frontier = new MinHeap();
    const reached: number[] = [];
    // An augmenting path ends at a row that is assigned a free column, or that becomes unassigned.
    let end = { distance: Infinity, row: start, edge: -1 };
    const relaxEdges = (row: number, distance: number): void => {
      if (distance < end.distance) end = { distance, row, edge: -1 };
      for (let edge = firstEdge[row]; edge >= 0; edge = nextEdge[edge]) {
        const column = columns[edge];
        const nextDistance = distance - weights[edge] + potentials[column];
        if (nextDistance >= end.distance || nextDistance >= distances[column] || settledFor[column] === start) continue;
        if (rowOfColumn[column] < 0) {
          end = { distance: nextDistance, row, edge };
          continue;
        }
        if (distances[column] === Infinity) reached.push(column);
        distances[column] = nextDistance;
        predecessorEdges[column] = edge;
        frontier.push(nextDistance, column);
      }
    };

    relaxEdges(start, 0);
    for (let column = frontier.pop(); column !== undefined; column = frontier.pop()) {
      if (settledFor[column] === start) continue;
      if (distances[column] >= end.distance) break;
      settledFor[column] = start;
      const row = rowOfColumn[column];
      relaxEdges(row, distances[column] + weights[edgeOfRow[row]] - potentials[column]);
    }
    for (const column of reached) {
      if (settledFor[column] === start) potentials[column] += end.distance - distances[column];
      distances[column] = Infinity;
    }

    for (let { row, edge } = end; ; row = rows[edge]) {
      const previousEdge = edgeOfRow[row];
      edgeOfRow[row] = edge;
      if (edge >= 0) rowOfColumn[columns[edge]] = row;
      if (row === start) break;
      edge = predecessorEdges[columns[previousEdge]];
    }
  }
  return edgeOfRow;
}
