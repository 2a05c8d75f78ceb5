import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  createTempDirectory,
  expectInputError,
  type Files,
  openExperiment,
  tryLoadExperiment,
  writeFiles,
} from "../support.ts";
import { encodeNpy } from "./inputs.ts";

const examples = "id,label\na,cat\nb,dog\n";
const lines = (count: number, line: (row: number) => string) =>
  Array.from({ length: count }, (_, row) => line(row)).join("\n");

describe("input errors", () => {
  const cases: [name: string, files: Files, message: RegExp, details?: object][] = [
    [
      "a ragged row",
      { "t.csv": 'text,label,pred\n"a\nb",x,x\nc, d,x,x\n' },
      /t\.csv, line 4: .*4 fields/,
      { line: 4, excerpt: "c, d,x,x" },
    ],
    ["a long first row", { "t.csv": "text,label,pred\na,b,x,x\nc,x,x\n" }, /line 2: .*4 fields/],
    ["a short last row", { "t.csv": "text,label,pred\na,x,x\nb,x" }, /line 3: .*truncated/],
    ["an open quote", { "t.csv": 'label,pred,text\nx,x,a\nx,x,"b' }, /line 3: .*never closes/],
    ["gzip cut short", { "t.gz": gzipSync(examples).subarray(0, 25) }, /t\.gz: .*truncated/],
    ["Parquet cut short", { "t.parquet": "PAR1\0\0\0\0" }, /t\.parquet: .*truncated/],
    ["JSON cut short", { "t.json": '[\n{"label": "a"},\n{"lab' }, /line 3: .*truncated/],
    ["XML cut short", { "t.xml": '<example EID="1" GOLD="a">\n<Text>a' }, /t\.xml, line 2: .*truncated/],
    [
      "an XML entity",
      { "t.xml": '<!DOCTYPE a [<!ENTITY e "x">]>\n<example GOLD="a"><Text>&e;</Text></example>' },
      /line 2: .*entity/,
    ],
    [
      "an array cut short",
      { "t.csv": examples, "m.npy": encodeNpy("<f4", [2, 2], Float32Array.of(1)) },
      /m\.npy: .*truncated/,
    ],
    [
      "another encoding",
      { "t.csv": Buffer.from("label,pred\na,a\n\xe9,a\n", "latin1") },
      /line 3: .*UTF-8/,
      { fix: { kind: "encoding", file: "t.csv" } },
    ],
    ["a workbook", { "t.xlsx": "PK\x03\x04\0" }, /Excel/],
    ["a repeated gold", { "t.csv": "label,Label,pred\na,b,a\n" }, /two columns are named "label"/],
    ["no gold", { "t.csv": "id,prediction\n1,a\n" }, /no column holds the gold/, { fix: { kind: "examples" } }],
    [
      "duplicate ids",
      { "t.csv": examples, "m.csv": "id,pred\na,cat\na,dog\n" },
      /m\.csv, line 3: duplicate id "a".*line 2/,
    ],
    ["no shared id", { "t.csv": examples, "m.csv": "id,pred\n1,cat\n2,dog\n" }, /shares no id.*"1".*"a"/],
    ["unequal counts", { "t.csv": examples, "m.txt": "cat\ndog\ndog\n" }, /m\.txt has 3 rows, but t\.csv has 2/],
    [
      "no shared label",
      { "t.csv": examples, "m.txt": "LABEL_0\nLABEL_1\n" },
      /LABEL_0/,
      { fix: { kind: "labels", count: 2, known: ["cat", "dog"] } },
    ],
    [
      "an unexplained -1",
      { "t.csv": "label,pred\n0,0\n-1,0\n1,1\n" },
      /line 3: .*unlabelled/,
      { fix: { kind: "unlabelled", value: "-1" } },
    ],
    [
      "a word among scores",
      { "t.csv": "label,prob_a,prob_b\na,1,0\nb,error,1\n" },
      /line 3: column "prob_a" holds "error"/,
    ],
    [
      "a comma that could be either",
      { "t.csv": 'label,score_a,score_b\na,"1,234",0\nb,2,1\n' },
      /"1,234".*decimal comma/,
    ],
    ["an abbreviated array", { "t.csv": "label,probs\na,[0.1 ... 0.2]\n" }, /line 2: .*abbreviated/],
    ["arrays of two widths", { "t.csv": "label,probs\na,[0.5 0.5]\nb,[0.1 0.2 0.7]\n" }, /line 3: .*2 scores/],
    [
      "free text as the gold",
      { "t.csv": `target,pred\n${lines(40, (row) => `this is sentence number ${row},a`)}` },
      /"target".*free text/,
    ],
    ["too many labels", { "t.csv": `label,pred\n${lines(10_001, (row) => `x${row},x0`)}` }, /limit of 10,000 labels/],
    ["too many columns", { "t.csv": `label,${lines(20_000, String).replaceAll("\n", ",")}\n` }, /20,000 columns/],
    [
      "deep JSON",
      { "t.jsonl": `{"label": "a"}\n{"label": ${"[".repeat(5000)}${"]".repeat(5000)}}\n` },
      /line 2: .*limit of 100/,
    ],
    [
      "an address",
      { "e.offdiag.json": { examples: "https://example.com/t.csv" } },
      /Expected a local path, got the URL "https:/,
    ],
    [
      "a misspelt key",
      { "e.offdiag.json": '{\n// note\n"examples": "t.csv",\n"models": { "m": {\n"score": "x" } } }' },
      /line 5: unknown key "score"/,
    ],
    ["a broken experiment", { "e.offdiag.json": '{\n"examples": "t.csv"\n"run": "x" }' }, /line 3: .*comma expected/],
    [
      "an unknown encoding",
      { "e.offdiag.json": { examples: "t.csv", encodings: { "t.csv": "ansi" } } },
      /"ansi" is not a known encoding/,
    ],
    [
      "an unknown column",
      { "e.offdiag.json": { examples: "t.csv", columns: { gold: "truth" } }, "t.csv": examples },
      /no column "truth"/,
    ],
  ];
  for (const [name, files, message, details = {}] of cases) {
    it(`names ${name}`, async () => {
      const diagnostic: any = await expectInputError(files);
      assert.match(diagnostic.message, message);
      for (const [key, value] of Object.entries(details)) assert.deepEqual(diagnostic[key], value);
    });
  }
});

describe("an untrusted workspace", () => {
  for (const path of ["../secret/t.csv", "link.csv", "linked/*.csv", "../secret/*.csv", "docs"]) {
    it(`does not read outside itself through ${path}`, async () => {
      const root = createTempDirectory({
        "secret/t.csv": "label,pred\na,a\n",
        "work/e.offdiag.json": { examples: path },
        "work/docs/a/1.txt": "one",
      });
      symlinkSync(join(root, "secret", "t.csv"), join(root, "work", "link.csv"));
      symlinkSync(join(root, "secret"), join(root, "work", "linked"));
      symlinkSync(join(root, "secret"), join(root, "work", "docs", "b"));
      const { engine } = await tryLoadExperiment({}, [], { allowedDirectories: [join(root, "work")] });
      const { diagnostic } = await engine.load([join(root, "work", "e.offdiag.json")]);
      assert.match(diagnostic?.message ?? "", /outside the workspace/);
    });
  }
});

describe("reloading", () => {
  it("sees every rewrite, even of the same size", async () => {
    const { directory, reload, sendRequest } = await openExperiment({ "t.csv": examples, "m.txt": "cat\ndog\n" });
    for (let turn = 0; turn < 20; turn++) {
      writeFiles(directory, { "m.txt": turn % 2 ? "cat\ndog\n" : "cat\ncat\n" });
      await reload();
      assert.equal((await sendRequest("report")).models.m.metrics.accuracy, turn % 2 ? 1 : 0.5);
    }
  });
});
