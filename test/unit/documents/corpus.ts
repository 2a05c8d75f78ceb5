import type { Files } from "../support.ts";

/** Two labels to train on, and a test directory with signal, interference and noise. */
export const corpus: Files = {
  "train/boats/1": "The sail and the keel. Marlow",
  "train/boats/2": "A sail, a mast and sails.",
  "train/boats/3": "Sail past the harbour.",
  "train/bread/1": "Flour and yeast.",
  "train/bread/2": "Flour, flour and an oven by the harbour.",
  "train/noise/1": "zzkq",
  "test/boats/a": "Sail the dinghy, sail!",
  "test/boats/b": "Flour for the voyage, and a mast. Flour!",
  "test/bread/c": "Yeast and flour.",
  "test/trains/d": "A sail on the railway.",
  "test/noise/e.gif": Buffer.from([...Buffer.from("GIF89a"), 1, 0, 1, 0, 0x80, 0xff, 0xfe]),
};

export function createTrainedCentroidFiles(centroid: object = {}): Files {
  const models = { m: { centroid: { train: "train", ...centroid } } };
  return { "e.offdiag.json": { examples: "test", noise: ["noise"], models }, ...corpus };
}

const inputFiles: Files = {
  "dims.tsv": "0\tthe a\n1\tsail sails\n2\tflour\n3\tmast don't\n",
  "vectors.csv": "dimension,boats,bread\n0,0,0\n1,4,0\n2,0,12\n3,3,5\n",
};

/** Files with precomputed dimensions and vectors for `texts`, whose ids are their indexes. */
export function createVectorCentroidFiles(texts: string[], centroid: object = {}, files: Files = {}): Files {
  const models = { m: { centroid: { dimensions: "dims.tsv", vectors: "vectors.csv", ...centroid } } };
  return {
    "e.offdiag.json": { examples: "texts.jsonl", models },
    "texts.jsonl": texts.map((text, id) => ({ id, text, label: id % 2 ? "bread" : "boats" })),
    ...inputFiles,
    ...files,
  };
}
