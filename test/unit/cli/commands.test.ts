import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { createTempDirectory } from "../support.ts";

const files = {
  "gold.csv": "id,text,gold\n1,good film,pos\n2,bad film,neg\n3,not good,neg\n",
  "old.csv": "id,prediction\n1,pos\n2,pos\n3,neg\n",
  "new.csv": "id,prediction,prob_pos\n1,pos,0.9\n2,neg,0.1\n3,pos,0.8\n",
  "features.jsonl": [
    ["good", "film"],
    ["bad", "film"],
    ["not", "good"],
  ].map((words, row) => ({ id: row + 1, features: Object.fromEntries(words.map((word) => [`word=${word}`, 1])) })),
  "weights.csv": "feature,weight\nword=good,2\nword=bad,-2\nword=not,-0.5\n",
  "features.py": 'def features(words):\n    return {f"word={word}": 1 for word in words}\n',
  "x.offdiag.json": {
    examples: "gold.csv",
    models: { new: { predictions: "new.csv", features: "features.jsonl", weights: "weights.csv" } },
  },
  "unnamed.csv": "text,source\nthe cat sat down,a\ndogs bark at night,b\n",
  "escape.csv": "gold,prediction\n\u001b[2Ja,b\nb,b\n",
};

function runCli(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [resolve("dist/cli.cjs"), ...args], {
    cwd: createTempDirectory(files),
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

describe("The command line", () => {
  for (const [args, status, output] of [
    [["eval", "gold.csv", "old.csv", "new.csv"], 0, /accuracy +66\.7 +66\.7\n.*old +new +1 +1 +p = 1\.00/s],
    [["eval", "x.offdiag.json", "--filter", "gold = neg", "--json"], 0, /"examples": 2,/],
    [["eval", "x.offdiag.json", "--require", "accuracy >= 0.6", "--require", "log_loss < 1"], 0, /accuracy/],
    [
      ["eval", "x.offdiag.json", "--require", "accuracy >= 70%"],
      1,
      /failed: new has accuracy 0\.66+, and needs >= 0\.7/,
    ],
    [
      ["eval", "x.offdiag.json", "--require", "acuracy > 0"],
      2,
      /Unknown metric "acuracy" in --require\. Metrics: accuracy/,
    ],
    [["eval", "x.offdiag.json", "--model", "newer"], 2, /^offdiag: Unknown model "newer"\. Models: new\.\n$/],
    [["eval", "unnamed.csv"], 2, /unnamed\.csv: .*no column holds gold or predictions/],
    [["eval", "absent.csv"], 2, /^offdiag: .*absent\.csv.*\n$/],
    [["eval", "escape.csv"], 0, /\\x1b\[2Ja/],
    [["explain", "x.offdiag.json", "--id", "3"], 0, /3: pos scores 0\.800.*word=good +\+2\.000\nword=not +−0\.500/s],
    [["explain", "x.offdiag.json", "--id", "9"], 2, /No example has the id "9"/],
    [["blame", "x.offdiag.json"], 0, /features\.py:2 +word=\{\} +3 +1/],
    [["diff", "old.csv", "new.csv", "--examples", "gold.csv"], 0, /new fixed: 2\nnew broke: 3/],
    [["report", "x.offdiag.json", "--out", "page.html", "--json"], 0, /"out": "page\.html"/],
    [["eval", "--help"], 0, /--filter <query>/],
    [["evaluate"], 2, /unknown command/],
  ] as const) {
    it(`handles offdiag ${args.join(" ")}`, () => {
      const run = runCli(...args);
      assert.match(run.stdout + run.stderr, output);
      assert.equal(run.status, status);
    });
  }
});
