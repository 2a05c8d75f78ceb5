import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { InputError } from "../../../src/core/errors.ts";
import { DataCache } from "../../../src/data/data-cache.ts";
import { loadExperiment } from "../../../src/engine/load-experiment.ts";
import { readDataset } from "../../../src/tasks/concepts/dataset.ts";
import { readOntology } from "../../../src/tasks/concepts/ontology/ontology.ts";
import { advanceClock } from "../clock.ts";
import { assertClose, createTempDirectory, evaluateFiles, expectInputError, writeFiles } from "../support.ts";
import { animals, createConceptExperiment, obo } from "./animals.ts";

const activeTerms = animals.filter(({ obsolete }) => !obsolete);
const toIri = (id: string) => `&obo;${id.replace(":", "_")}`;
const formatRdf = (body: string) => `<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [ <!ENTITY obo "http://purl.obolibrary.org/obo/"> ]>
<rdf:RDF xml:base="http://example.org/zoo" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:o="http://www.geneontology.org/formats/oboInOwl#">
${body}
</rdf:RDF>`;
const createOwl = (element: string, superclass: (id: string) => string) =>
  formatRdf(
    animals
      .map(
        ({ id, name, parents, synonym = "", alias = "", obsolete = false }) => `<${element} rdf:about="${toIri(id)}">
  <rdf:type rdf:resource="http://www.w3.org/2002/07/owl#Class"/>
  <rdfs:label xml:lang="de">Tier ${id}</rdfs:label><rdfs:label xml:lang="en">${name}</rdfs:label>
  <o:hasExactSynonym>${synonym}</o:hasExactSynonym><o:hasAlternativeId>${alias}</o:hasAlternativeId>
  <owl:deprecated>${obsolete}</owl:deprecated>
  <rdfs:subClassOf rdf:resource="http://www.w3.org/2002/07/owl#Thing"/>${parents.map(superclass).join("")}
  <rdfs:subClassOf><owl:Restriction><owl:someValuesFrom rdf:resource="${toIri("A:9")}"/></owl:Restriction></rdfs:subClassOf>
</${element}>`,
      )
      .join("\n"),
  );
const owl = createOwl("owl:Class", (id) => `<rdfs:subClassOf rdf:resource="${toIri(id)}"/>`);
const toCode = (id: string) => id.replace("A:", "C");
const getName = (id: string) => `Name_${toCode(id)}`;
const thesaurus = (second: (id: string) => string, parent: (id: string) => string, root = "") =>
  animals
    .map(({ id, name, parents, synonym, obsolete }) => {
      const synonyms = [name, synonym ?? []].flat().join("|");
      const above = parents.map(parent).join("|") || root;
      return `${toCode(id)}\t${second(id)}\t${above}\t${synonyms}\t"A beast\t\t${obsolete ? "Retired_Concept" : ""}\tAnimal\n`;
    })
    .join("");
const flat = thesaurus((id) => `<http://example.org/Thesaurus.owl#${toCode(id)}>`, toCode);
const links = activeTerms.flatMap(({ id, parents }) => parents.map((parent) => [id, parent]));
const table = `child,parent\n${links.join("\n")}\n`;

/** A terrier is three edges from a cat, and the deepest chain has four. */
async function assertTerrierToCat(ontology: any, terrier: string, cat: string) {
  const { models, warnings } = await evaluateFiles(
    createConceptExperiment([{ gold: [terrier], predicted: [cat] }], ontology),
  );
  assertClose(models.m.metrics.lch_mean, Math.log(8 / 4));
  assert.deepEqual(warnings, []);
}

const wordNet = {
  "e.offdiag.json": { examples: "m.jsonl", ontology: "dict" },
  "dict/index.noun": [
    "  1 The licence",
    "bank n 2 1 @ 2 0 00000004 00000002  ",
    "entity n 1 0 1 0 00000001  ",
    "river_side n 1 1 @ 1 0 00000002  ",
    "thames_bank n 1 1 @ 1 0 00000003  ",
  ].join("\n"),
  "dict/data.noun": [
    "  1 The licence",
    "00000001 03 n 01 entity 0 001 ~ 00000002 n 0000 | all  ",
    "00000002 03 n 02 bank 0 river_side 0 001 @ 00000001 n 0000 | a slope  ",
    "00000003 03 n 01 Thames_Bank 0 002 @i 00000002 n 0000 #p 00000004 n 0000 | one slope  ",
    "00000004 03 n 01 bank 0 001 @ 00000001 n 0000 | a firm  ",
  ].join("\n"),
};

describe("Reading an ontology", () => {
  const forms: Record<string, [unknown, string, string]> = {
    OBO: [obo, "A:7", "cat"],
    "OBO from Windows": [`\ufeff${obo.replaceAll("\n", "\r\n")}`, "a_7", "CAT"],
    "gzipped OBO": [gzipSync(obo), "http://purl.obolibrary.org/obo/A_7", "A:6"],
    OWL: [owl, "A:7", "cat"],
    "OWL of descriptions, with nested classes": [
      createOwl("rdf:Description", (id) => `<rdfs:subClassOf><owl:Class rdf:about="${toIri(id)}"/></rdfs:subClassOf>`),
      "terrier",
      "A:6",
    ],
    "a table": [table, "A:7", "A:6"],
    "a table with no header": [links.map((link) => link.join("\t")).join("\n"), "A:7", "A:6"],
    "a table with the parent first": [`Parent;Child\n${links.map(([a, b]) => `${b};${a}`).join("\n")}`, "A:7", "A:6"],
    "a table of terms": [
      `id\tname\tparents\n${activeTerms.map(({ id, name, parents }) => `${id}\t${name}\t${parents.join("|")}`).join("\n")}`,
      "terrier",
      "A:6",
    ],
    "the NCI Thesaurus": [flat, "NCIT:C7", "Cat"],
    "an old NCI Thesaurus": [thesaurus(getName, getName, "root_node"), "Name_C7", "C6"],
  };
  for (const [name, form] of Object.entries(forms)) it(`reads ${name}`, () => assertTerrierToCat(...form));

  it("takes a name, a synonym or an alternative id for its term", async () => {
    for (const ontology of [obo, owl]) {
      const examples = ["dog", "Hound", "A:50"].map((name) => ({ gold: ["A:5"], predicted: [name, "A:5"] }));
      assert.equal((await evaluateFiles(createConceptExperiment(examples, ontology))).models.m.metrics.f1, 1);
    }
  });

  it("does not guess between terms that share a name", async () => {
    const ontology = `${obo}\n[Term]\nid: A:11\nname: owl\nsynonym: "cat" EXACT []\nis_a: A:1\n`;
    const { models, warnings } = await evaluateFiles(
      createConceptExperiment([{ gold: ["A:6", "A:9"], predicted: ["cat", "owl"] }], ontology),
    );
    assert.equal(models.m.metrics.precision, 0.5);
    assert.match(warnings[0], /matches several terms.*"owl"/);
  });

  it("finds the parents of a class that has only a definition, and keeps namespaces apart", async () => {
    const ontology = formatRdf(`<owl:Class rdf:ID="a"/>
<owl:Class rdf:about="#b"><owl:equivalentClass><owl:Class><owl:intersectionOf rdf:parseType="Collection">
  <rdf:Description rdf:about="http://example.org/zoo#a"/></owl:intersectionOf></owl:Class></owl:equivalentClass></owl:Class>
<owl:Class rdf:about="http://example.org/farm#a"><rdfs:subClassOf rdf:resource="#b"/></owl:Class>`);
    const examples = [{ gold: ["http://example.org/zoo#a"], predicted: ["http://example.org/farm#a"] }];
    assertClose(
      (await evaluateFiles(createConceptExperiment(examples, ontology))).models.m.metrics.lch_mean,
      Math.log(4 / 3),
    );
  });

  it("hangs several roots from one more, which counts in the depth", async () => {
    const files = createConceptExperiment([{ gold: ["b"], predicted: ["y"] }], "child,parent\nb,a\ny,x\n");
    assertClose((await evaluateFiles(files)).models.m.metrics.lch_mean, Math.log(4 / 5));
  });

  it("warns of an ontology with no links", async () => {
    const files = createConceptExperiment([{ gold: ["a"], predicted: ["b"] }], "child,parent\na,\nb,\n");
    assert.match((await evaluateFiles(files)).warnings[0], /no is-a links/);
  });

  it("reads WordNet's senses, words and instances", async () => {
    const examples = [{ id: 1, gold: ["bank.n.02", "bank.n.01"], predicted: ["River side", "banks", "n00000002"] }];
    assert.equal((await evaluateFiles({ ...wordNet, "m.jsonl": examples })).models.m.metrics.f1, 1);
    const apart = [{ id: 1, gold: ["thames_bank.n.01"], predicted: ["bank"] }];
    assertClose((await evaluateFiles({ ...wordNet, "m.jsonl": apart })).models.m.metrics.lch_mean, Math.log(4 / 4));
  });

  const chain = Array.from({ length: 20_000 }, (_, level) => `t${level + 1},t${level}`).join("\n");
  const invalidCases: [string, RegExp][] = [
    [
      obo.replace("name: mammal", "name: mammal\nis_a: A:7"),
      /line \d+: .*cycle: "mammal" \(A:2\) → "terrier" \(A:7\) → "dog" \(A:5\) → "mammal"/,
    ],
    ["child,parent\na,a\n", /cycle: "a" → "a"/],
    [`child,parent\n${chain}`, /20,000 levels deep, which exceeds the limit/],
    ["[Term]\nname: dog\n", /line 1: this \[Term\] has no id/],
    [owl.slice(0, -30), /line \d+: this XML is not well formed/],
    ["@prefix owl: <http://www.w3.org/2002/07/owl#> .\n", /Save it as RDF\/XML/],
    ["from,to\na,b\n", /columns "child" and "parent"/],
    ["child,parent\nx,y\n", /terms has none of the concepts in this file, such as "dog"/],
  ];
  for (const [ontology, message] of invalidCases) {
    it(`rejects with ${message}`, async () => {
      assert.match(
        (await expectInputError(createConceptExperiment([{ gold: ["dog"], predicted: ["cat"] }], ontology))).message,
        message,
      );
    });
  }

  it("keeps an ontology, and its warnings, until its own file changes", async () => {
    const directory = createTempDirectory(
      createConceptExperiment([{ gold: ["dog"] }], `${obo}\n[Term]\nid: A:11\nis_a: B:1\nis_a: A:1\n`),
    );
    using _clock = advanceClock(60_000);
    const dataCache = new DataCache({});
    const loadOntology = async (changes: any) => {
      writeFiles(directory, changes);
      const reader = dataCache.createReader(await loadExperiment([`${directory}/e.offdiag.json`], undefined));
      return { ontology: await readOntology(reader, "terms"), warnings: reader.warnings };
    };
    const [first, second, third] = [
      await loadOntology({}),
      await loadOntology({ "m.jsonl": [{ gold: ["cat"] }] }),
      await loadOntology({ terms: obo }),
    ];
    await dataCache.close();
    assert.equal(second.ontology, first.ontology);
    assert.match(second.warnings[0].message, /1 is-a link to undefined terms, such as "B:1"/);
    assert.notEqual(third.ontology, first.ontology);
  });

  it("evaluates or rejects mutated input", async () => {
    const examples = '{"text": "a dog", "gold": ["A:5", "cat", "bank"], "predicted": ["A:7", "owl", "entity"]}\n';
    const sets: Record<string, any>[] = [
      ...[obo, owl, table, flat].map((ontology) => ({ ...createConceptExperiment([], ontology), "m.jsonl": examples })),
      { ...wordNet, "m.jsonl": examples },
    ];
    const inserts = fc.constantFrom("", "\n", "\t", " ", '"', "<", "&", "[", "|", "\\", "9", "A:7", "__proto__");
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(12), inserts), { minLength: 1, maxLength: 3 });
    const dataCache = new DataCache({});
    const outcomes = new Set();
    const property = fc.property(fc.constantFrom(...sets), edits, async (clean, changes) => {
      const files = { ...clean };
      const names = Object.keys(files).filter((name) => typeof files[name] === "string");
      for (const [file, position, length, insert] of changes) {
        const name = names[file % names.length];
        const at = position % files[name].length;
        files[name] = files[name].slice(0, at) + insert + files[name].slice(at + length);
      }
      const reader = dataCache.createReader(
        await loadExperiment([`${createTempDirectory(files)}/e.offdiag.json`], undefined),
      );
      try {
        const { models, calls } = await readDataset(reader);
        for (const model of models) {
          const selection: any = { model, outcomes: model.evaluate(), rows: Uint32Array.of(0) };
          for (const name of ["conceptPatterns", "conceptGraph"]) await calls[name](selection, { row: 0 } as never);
        }
        outcomes.add("answered");
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        outcomes.add("refused");
      }
      await reader.close();
    });
    await fc.assert(property, { seed: 1, numRuns: 300 }).finally(() => dataCache.close());
    assert.equal(outcomes.size, 2);
  });
});
