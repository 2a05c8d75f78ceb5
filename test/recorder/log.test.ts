import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../scripts/support/paths.ts";
import { writeFiles } from "../editor/workspace.ts";
import { assertSnapshot, listKeyPaths } from "../unit/api/key-snapshot.ts";
import { assertTextsMatchGold, createProject, python } from "./support.ts";

describe("offdiag.log", () => {
  it("installs with pip, and explains a callable with the standard library alone", () => {
    const { cwd, run, query } = createProject("");
    cpSync(join(projectRoot, "python"), join(cwd, "package"), { recursive: true });
    const options = ["--no-index", "--no-build-isolation", "--target", "installed"];
    const installation = run(python, "-m", "pip", "install", ...options, "./package");
    assert.equal(installation.status, 0, installation.stderr);
    writeFiles(cwd, {
      "train.py": `import random, sys
sys.path.append("installed")
import offdiag

def classify(texts):
    print(random.random())
    scores = [0.75 if "barks" in text else 0.25 for text in texts]
    return [[{"label": "dog", "score": score}, {"label": "cat", "score": 1 - score}] for score in scores]

state = random.getstate()
offdiag.log(classify, ["🐕 it barks", "it purrs", "it howls"], ["dog", "cat", "dog"])
assert random.getstate() == state
assert offdiag.log(classify, ["one"], ["cat", "dog"]) is None
`,
    });
    // -S hides site-packages, and therefore NumPy.
    const { status, stdout, stderr } = run(python, "-S", "train.py");
    assert.deepEqual([status, stdout], [0, ""], stderr);
    assert.match(stderr, /X has 1 rows and y has 2/);
    assert.equal(query("eval").models.classify.metrics.accuracy, 2 / 3);
    const [{ id }] = query("examples", "--filter", "word(barks)").examples;
    assert.equal(query("explain", "--id", id).contributions.barks, 0.5);
  });

  it("adds models to one experiment, and takes precedence over observed evaluations", () => {
    const { record, query, readLines } = createProject(`import offdiag
model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(X_train, y_train)
model.score(X_test, y_test)
offdiag.log(model, X_train, y_train, name="linear")
offdiag.log(model[-1], model[0].transform(X_train), y_train, name="matrix", texts=X_train)
offdiag.log(None, X_train, y_train, name="constant", predictions=["cat"] * len(y_train))`);
    assertSnapshot("record", { "offdiag record": listKeyPaths(JSON.parse(record("--json").stdout)) });
    const { examples, models } = query("eval");
    assert.deepEqual([examples, Object.keys(models)], [150, ["linear", "matrix", "constant"]]);
    assertTextsMatchGold(readLines("examples.jsonl"));
    assert.deepEqual(query("blame").features.barks, { file: "train.py", line: 3 });
  });
});
