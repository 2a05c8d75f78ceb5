/** Returns `.ipynb` JSON. A string in `cells` is the source of a code cell. */
export function createNotebook(cells: (string | object)[], language = "python") {
  return JSON.stringify(
    {
      cells: cells.map((cell) =>
        typeof cell === "string"
          ? { cell_type: "code", execution_count: null, metadata: {}, outputs: [], source: cell.split(/(?<=\n)/) }
          : { metadata: {}, ...cell },
      ),
      metadata: { language_info: { name: language } },
      nbformat: 4,
      nbformat_minor: 4,
    },
    null,
    1,
  );
}
