/** Four levels deep. A pet is a second parent, and a dodo is obsolete. */
export const animals = [
  { id: "A:1", name: "animal", parents: [] },
  { id: "A:2", name: "mammal", parents: ["A:1"] },
  { id: "A:3", name: "bird", parents: ["A:1"] },
  { id: "A:4", name: "pet", parents: ["A:1"] },
  { id: "A:5", name: "dog", parents: ["A:2", "A:4"], synonym: "hound", alias: "A:50" },
  { id: "A:6", name: "cat", parents: ["A:2"] },
  { id: "A:7", name: "terrier", parents: ["A:5"] },
  { id: "A:8", name: "terrier, Irish", parents: ["A:7"] },
  { id: "A:9", name: "owl", parents: ["A:3"] },
  { id: "A:10", name: "dodo", parents: ["A:8"], obsolete: true },
];

const stanzas = animals.map(({ id, name, parents, synonym, alias, obsolete }) =>
  [
    "[Term]",
    `id: ${id}`,
    `name: ${name}`,
    alias && `alt_id: ${alias}`,
    synonym && `synonym: "${synonym}" EXACT []`,
    ...parents.map((parent) => `is_a: ${parent} {source="x"} ! a comment`),
    "relationship: part_of A:9",
    obsolete && "is_obsolete: true",
  ]
    .filter(Boolean)
    .join("\n"),
);

export const obo = `format-version: 1.2\n\n${stanzas.join("\n\n")}\n\n[Typedef]\nid: part_of\nis_a: overlaps\n`;

/** An experiment with one model, `m`, whose lists are in the examples file. */
export function createConceptExperiment(examples: object[], ontology: string = obo, settings: object = {}) {
  return {
    "e.offdiag.json": { examples: "m.jsonl", ontology: "terms", ...settings },
    "m.jsonl": examples.map((example, id) => ({ id, ...example })),
    terms: ontology,
  };
}
