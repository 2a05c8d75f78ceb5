/** CSV text from a header and a function of the row index. */
export function createCsv(header: string, rowCount: number, getRow: (row: number) => unknown[]) {
  return `${[header, ...Array.from({ length: rowCount }, (_, row) => getRow(row).join(","))].join("\n")}\n`;
}

/** A binary experiment of 40 rows, in which every fifth prediction is wrong. */
export const binary = {
  rowCount: 40,
  accuracy: 0.8,
  getGold: (row: number) => Number(row % 8 < 3 || row % 8 === 5),
  getPrediction: (row: number) => (row % 5 === 0 ? 1 - binary.getGold(row) : binary.getGold(row)),
  /** The probability of 1, which agrees with the prediction at 0.5. */
  getProbability: (row: number) => (binary.getPrediction(row) ? 0.95 : 0.45) - row / 100,
};

/** A permutation of 0..39 that moves nearly every row. */
export const permuteRow = (row: number) => (row * 17 + 3) % 40;

export const toWord = (label: number) => ["ham", "spam"][label];
