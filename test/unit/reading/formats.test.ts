import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { evaluateFiles, type Files, openExperiment } from "../support.ts";
import { encodeNpy, encodeParquet, getFirstModelReport } from "./inputs.ts";

const confusion = { cat: { cat: 1, dog: 1 }, dog: { dog: 1 } };
const clean = "id,label,prediction\na,cat,cat\nb,cat,dog\nc,dog,dog\n";
const records = [
  { id: "a", label: "cat", prediction: "cat" },
  { id: "b", label: "cat", prediction: "dog" },
  { id: "c", label: "dog", prediction: "dog" },
];
const examples = "id,text,label\na,one,cat\nb,two,cat\nc,three,dog\n";

describe("a table as people save it", () => {
  const files: Record<string, Files[string]> = {
    gzip: gzipSync(clean),
    "a byte-order mark": `\uFEFF${clean}`,
    "CR LF": clean.replaceAll("\n", "\r\n"),
    "CR CR LF": clean.replaceAll("\n", "\r\r\n"),
    CR: clean.replaceAll("\n", "\r"),
    semicolons: `sep=;\n${clean.replaceAll(",", ";")}`,
    bars: clean.replaceAll(",", "|"),
    "spaces after commas": clean.replaceAll(",", ", "),
    "title rows": `Results, second run\nDate,2024-01-05\n\n${clean}`,
    "empty rows and columns": ",,,,\n,id,label,,prediction\n,a,cat,,cat\n,,,,\n,b,cat,,dog\n\n,c,dog,,dog\n",
    "a repeated header": clean.replace("c,dog", "id,label,prediction\nc,dog"),
    "trailing delimiters": "label,prediction\ncat,cat,\ncat,dog,\ndog,dog,\n",
    "names in another case": clean.replace("id,label,prediction", "ID,True Label,Predicted Label"),
    "R's write.table": '"obs" "pred"\n"1" "cat" "cat"\n"2" "cat" "dog"\n"3" "dog" "dog"\n',
    "Spark's escapes": 'text,label,prediction\n"say \\"hi\\", then go",cat,cat\nx,cat,dog\ny,dog,dog\n',
    "TSV with stray quotes": 'text\tlabel\tprediction\n"open\tcat\tcat\nshut"\tcat\tdog\n"a" or "b"\tdog\tdog\n',
    "TSV with a quoted line end": 'text\tlabel\tprediction\n"one\ntwo"\tcat\tcat\nx\tcat\tdog\ny\tdog\tdog\n',
    "rows of units and totals":
      "id,label,prediction,time\n,,,(ms)\na,cat,cat,3\nb,cat,dog,4\nc,dog,dog,5\nTotal,,,12\n",
    "a Markdown table": "| label | prediction |\n|---|---|\n| cat | cat |\n| cat | dog |\n| dog | dog |\n",
    "JSON Lines": records,
    "JSON records": JSON.stringify(records, null, 2),
    "JSON columns": '{"label": ["cat", "cat", "dog"], "prediction": ["cat", "dog", "dog"]}',
    "pandas' default JSON": '{"label":{"7":"cat","2":"cat","5":"dog"},"prediction":{"7":"cat","2":"dog","5":"dog"}}',
    "pandas' split JSON":
      '{"columns":["label","pred"],"index":[0,1,2],"data":[["cat","cat"],["cat","dog"],["dog","dog"]]}',
  };
  for (const [name, content] of Object.entries(files)) {
    it(`reads ${name}`, async () => {
      const report = await evaluateFiles({ "table[1].txt": content });
      assert.equal(report.examples, 3);
      assert.deepEqual(report.models["table[1]"].confusion, confusion);
    });
  }

  it("reads the encoding that the experiment names", async () => {
    const model = await getFirstModelReport({
      "e.offdiag.json": { examples: "t.csv", encodings: { "t.csv": "windows-1252" } },
      "t.csv": Buffer.from("label,prediction\n\x80,\x80\n\xe9,\x80\n", "latin1"),
    });
    assert.deepEqual(model.confusion, { "€": { "€": 1 }, é: { "€": 1 } });
  });

  it("keeps an example whose text is the word Total", async () => {
    assert.equal(
      (await evaluateFiles({ "t.csv": "text,label,prediction\nup,1,1\ndown,0,1\nfar,0,0\nTotal,1,0\n" })).examples,
      4,
    );
  });

  it("treats the keys of a partitioned directory as metadata", async () => {
    const { sendRequest } = await openExperiment(
      {
        "out/fold=a%20b/part-0.parquet": await encodeParquet(
          "SELECT 'cat' AS label, unnest(['cat', 'dog']) AS prediction",
        ),
        "out/fold=c/part-0.parquet": await encodeParquet("SELECT 'dog' AS label, 'dog' AS prediction"),
        "out/_SUCCESS": "",
      },
      ["out"],
    );
    assert.deepEqual((await sendRequest("report")).models.out.confusion, confusion);
    assert.equal(await sendRequest("count", { query: 'fold = "a b"' }), 2);
  });

  it("reads a glob of tables as one, and knows each row's file", async () => {
    const { sendRequest, directory } = await openExperiment({
      "e.offdiag.json": { examples: "fold*.csv" },
      "fold1.csv": "label,prediction\ncat,cat\ncat,dog\n",
      "fold2.csv": "prediction,label\ndog,dog\n",
    });
    assert.deepEqual(await sendRequest("exampleLocation", { row: 2 }), { file: join(directory, "fold2.csv"), line: 2 });
  });
});

describe("a model's file", () => {
  const files: Record<string, Files[string]> = {
    "ids in another order": "id,prediction\nc,dog\na,cat\nb,dog\n",
    "no header, tabs": "c\tdog\na\tcat\nb\tdog\n",
    "no header, spaces": "c dog\na cat\nb dog\n",
    "no header, with scores": "c,dog,0.9\na,cat,0.2\nb,dog,0.6\n",
    "a header that we do not know": "key,guess\nc,dog\na,cat\nb,dog\n",
    "a bare list": "cat\ndog\ndog\n",
    "a bare list with confidences": "cat 0.9\ndog 0.6\ndog 0.7\n",
    "a bare list under a name": "guess\ncat\ndog\ndog\n",
    "a pandas Series": ",0\n0,cat\n1,dog\n2,dog\n",
    "predict_results.txt": "index\tprediction\n0\tcat\n1\tdog\n2\tdog\n",
    "a column named like the gold": "label\ncat\ndog\ndog\n",
    "a copy of the gold beside scores": "id,label,prob_cat,prob_dog\na,cat,0.9,0.1\nb,cat,0.2,0.8\nc,dog,0.3,0.7\n",
    "scores under their labels": "cat,dog\n0.9,0.1\n0.2,0.8\n0.3,0.7\n",
    "numpy.savetxt": "9.0e-01 1.0e-01\n2.0e-01 8.0e-01\n3.0e-01 7.0e-01\n",
    "fastText's predict": "__label__cat\n__label__dog\n__label__dog\n",
    "fastText's predict-prob": "__label__cat 1.00001\n__label__dog 0.6\n__label__dog 0.7\n",
    "a JSON list": '["cat", "dog", "dog"]',
    "a JSON object by id": '{"c": "dog", "a": "cat", "b": "dog"}',
    "float16 scores": encodeNpy("<f2", [3, 2], Uint16Array.of(0x3c00, 0, 0x3400, 0x3a00, 0, 0x3c00)),
    "column-major scores": encodeNpy("<f8", [3, 2], Float64Array.of(0.9, 0.2, 0.3, 0.1, 0.8, 0.7), true),
  };
  for (const [name, content] of Object.entries(files)) {
    it(`may have ${name}`, async () => {
      assert.deepEqual((await getFirstModelReport({ "test.csv": examples, model: content })).confusion, confusion);
    });
  }

  it("may leave a line blank for a missing prediction, and be scored against a bare list", async () => {
    for (const model of ["cat\n\ndog\n", "prediction\ncat\n\ndog\n"]) {
      const { missing, labels } = await getFirstModelReport({ "gold.txt": "cat\ncat\ndog\n", model });
      assert.deepEqual([missing, labels.cat.support, labels.dog.recall], [1, 2, 1]);
    }
  });

  it("joins on an index only if both files hold the same values", async () => {
    const test = ",label\n2,cat\n0,cat\n1,dog\n";
    assert.deepEqual(
      (await getFirstModelReport({ "t.csv": test, "m.csv": ",pred\n1,dog\n0,dog\n2,cat\n" })).confusion,
      confusion,
    );
    assert.deepEqual(
      (await getFirstModelReport({ "t.csv": test, "m.csv": ",pred\n1,cat\n2,dog\n3,dog\n" })).confusion,
      confusion,
    );
  });

  it("is named after its directory where stems collide, and after its columns where it has several", async () => {
    const report = await evaluateFiles({
      "a.csv": "id,label,pred_a,pred_b\na,cat,cat,dog\nb,dog,dog,dog\n",
      "svm/out.csv": "cat\ndog\n",
      "tree/out.csv": "dog\ndog\n",
    });
    assert.deepEqual(Object.keys(report.models), ["pred_a", "pred_b", "svm", "tree"]);
  });

  it("is found by a glob, whose directory is watched", async () => {
    const { summary, paths, directory } = await openExperiment({
      "e.offdiag.json": { examples: "test.csv", models: { all: "out/*.txt" } },
      "test.csv": examples,
      "out/a.txt": "cat\ndog\ndog\n",
      "out/b.txt": "cat\ncat\ndog\n",
    });
    assert.deepEqual(
      summary?.models.map(({ name }) => name),
      ["a", "b"],
    );
    assert.ok(paths.includes(join(directory, "out")));
  });
});

describe("examples that are no table", () => {
  it("reads the example XML, with its marks and its kinds of metadata", async () => {
    const { sendRequest } = await openExperiment({
      "e.xml": `<?xml version="1.0"?>
        <example EID="1" GOLD="cat"><Text> A <e1>cat</e1> &amp; I</Text><Meta-label>2</Meta-label>
          <Feat-BOW>a:0.5 ::1 cat</Feat-BOW><Tree-T>(S (N cat))</Tree-T></example>
        <example EID="2" GOLD="dog"><Text>Dog</Text></example>`,
      "m.txt": "2 dog\n1 dog\n",
    });
    const example = await sendRequest("example", { id: "1" });
    assert.equal(example.text, "A cat & I");
    assert.deepEqual(example.taggedRanges, [{ start: 2, end: 5, tag: "e1" }]);
    assert.deepEqual(example.metadata, [
      { name: "label", kind: "number", value: "2" },
      { name: "Feat-BOW", kind: "features", value: '{"a":0.5,":":1,"cat":1}' },
      { name: "Tree-T", kind: "tree", value: "(S (N cat))" },
    ]);
    assert.equal((await sendRequest("exampleLocation", { row: 1 })).line, 4);
  });

  it("reads a directory of documents", async () => {
    const { sendRequest, summary, directory } = await openExperiment({
      "e.offdiag.json": { examples: "docs", models: { m: "m.csv" } },
      "docs/README": "no document",
      "docs/cat/1.txt": "purr",
      "docs/noise/2.gif": Buffer.of(0x47, 0xff),
      "m.csv": "id,prediction\nnoise/2.gif,cat\ncat/1.txt,cat\n",
    });
    assert.equal(summary?.examples, 2);
    assert.match(summary.warnings[0].message, /1 file/);
    assert.equal((await sendRequest("example", { id: "noise/2.gif" })).text, "G\uFFFD");
    assert.deepEqual(await sendRequest("exampleLocation", { row: 0 }), {
      file: join(directory, "docs", "cat", "1.txt"),
    });
  });

  it("reads fastText's examples", async () => {
    const files = { "test.txt": "__label__cat a b\n__label__cat c\n__label__dog d\n", "m.txt": "cat\ndog\ndog\n" };
    assert.deepEqual((await getFirstModelReport(files)).confusion, confusion);
  });
});

describe("A file of one record", () => {
  it("is one example where the gold is a list", async () => {
    const files = {
      "m.jsonl": { gold: ["a", "b"], prediction: ["a", "c"] },
      "x.offdiag.json": { task: "multilabel", examples: "m.jsonl" },
    };
    const { examples, models } = await evaluateFiles(files);
    assert.deepEqual([examples, models.m.metrics.micro_f1], [1, 0.5]);
  });
});

describe("CoNLL columns", () => {
  it("read the same with any line end", async () => {
    for (const end of ["\n", "\r\n", "\r"]) {
      const text = ["Oslo B-LOC B-LOC", "froze O O", "", "Rome B-LOC B-ORG", "baked O O", ""].join(end);
      const { examples, models } = await evaluateFiles({ "m.conll": text });
      assert.deepEqual([examples, models.m.metrics.f1], [2, 0.5]);
    }
  });
});
