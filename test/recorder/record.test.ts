import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cliPath } from "../../scripts/support/paths.ts";
import { writeFiles } from "../editor/workspace.ts";
import { assertTextsMatchGold, createProject, python, recordProject } from "./support.ts";

const PIPELINE = `model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(X_train, y_train)
print(accuracy_score(y_test, model.predict(X_test)))`;

describe("offdiag record", () => {
  it("records the test set with its texts, weights and source line, and omits the training set", () => {
    const { stdout, query, run } = recordProject(`${PIPELINE}
model.score(X_test, y_test), model.score(X_train, y_train), model.score(texts, labels)
print(model.decision_function(X_test)[0])`);
    const [accuracy, margin] = stdout.trim().split("\n").map(Number);
    const { examples, models, warnings } = query("eval");
    assert.deepEqual([examples, Object.keys(models), warnings], [50, ["LogisticRegression"], []]);
    assert.equal(models.LogisticRegression.metrics.accuracy, accuracy);
    const listed = query("examples", "--limit", "50").examples;
    assertTextsMatchGold(listed);
    const [firstId] = listed.map(({ id }: any) => id).sort((a: number, b: number) => a - b);
    const { contributions, intercept } = query("explain", "--id", firstId, "--label", "dog");
    assert.ok(Math.abs(Object.values<number>(contributions).reduce((a, b) => a + b, intercept) - margin) < 1e-9);
    assert.deepEqual(query("blame").features.barks, { file: "train.py", line: 2 });
    run("git", "init");
    assert.doesNotMatch(run("git", "status", "--short").stdout, /\.offdiag\//);
  });

  it("changes neither the output, the random state, a pickle, the traceback nor the exit status", () => {
    const { run, record, cwd } = createProject(`import hashlib, pickle, sys
np.random.seed(1)
X = CountVectorizer().fit_transform(texts)
X_train, X_test, y_train, y_test = train_test_split(X, labels)
model = RandomForestClassifier(5).fit(X_train, y_train)
print(model.score(X_test, y_test), np.random.rand(), sys.path)
print(hashlib.md5(pickle.dumps([model, accuracy_score, CountVectorizer()])).hexdigest())
accuracy_score([1], [1, 2])`);
    const [expected, actual] = [run(python, "train.py"), record()];
    assert.deepEqual([actual.status, actual.stdout], [1, expected.stdout]);
    assert.equal(actual.stderr, `${expected.stderr}offdiag: Recorded train.offdiag.json\n`);
    assert.ok(existsSync(join(cwd, "train.offdiag.json")));
  });

  it("pairs equal vectors exactly across train_test_split, and leaves them blank after other selections", () => {
    const vectorize = `texts = [text if row % 5 else text[-1] for row, text in enumerate(texts)]
X, y = CountVectorizer().fit_transform(texts), np.array(labels)`;
    const evaluate = "LogisticRegression().fit(X_train, y_train).score(X_test, y_test)";
    const split = recordProject(`${vectorize}\nX_train, X_test, y_train, y_test = train_test_split(X, y)\n${evaluate}`);
    assertTextsMatchGold(split.readLines("examples.jsonl"));

    const sliced = recordProject(
      `${vectorize}\nX_train, X_test, y_train, y_test = X[50:], X[:50], y[50:], y[:50]\n${evaluate}`,
    );
    assert.match(sliced.stderr, /10 examples have no text.*offdiag\.log/);
    assertTextsMatchGold(sliced.readLines("examples.jsonl").filter(({ text }) => text));
  });

  it("records no texts for predictions that the script reordered", () => {
    const { stderr, readLines } = recordProject(`
model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(X_train, y_train)
predicted = model.predict(X_test)
predicted[:] = predicted[::-1].copy()
accuracy_score(y_test[::-1], predicted)`);
    assert.match(stderr, /No texts.*offdiag\.log/);
    assert.deepEqual(Object.keys(readLines("examples.jsonl")[0]), ["gold"]);
  });

  it("pools the folds of a cross-validation loop", () => {
    const { stdout, query, readLines } = recordProject(`X, y = np.array(texts), np.array(labels)
model = make_pipeline(CountVectorizer(), LogisticRegression())
print(np.mean([model.fit(X[a], y[a]).score(X[b], y[b]) for a, b in KFold(4, shuffle=True).split(X)]))`);
    const { examples, models } = query("eval");
    assert.equal(examples, 200);
    assert.ok(Math.abs(models.LogisticRegression.metrics.accuracy - Number(stdout)) < 1e-9);
    assertTextsMatchGold(readLines("examples.jsonl"));
  });

  it("follows decoded labels, thresholds, swapped arguments and a refitted estimator", () => {
    const { stdout, stderr, query } = recordProject(`from sklearn.preprocessing import LabelEncoder
encoder = LabelEncoder().fit(labels)
model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(X_train, encoder.transform(y_train))
print(accuracy_score(y_test, encoder.inverse_transform(model.predict(X_test))))
model.fit(X_train[:9], y_train[:9])
print(accuracy_score(model.predict(X_test), y_test))
model.fit(X_train, y_train)
print(accuracy_score(y_test, np.where(model.predict_proba(X_test)[:, 1] > 0.9, "dog", "cat")))`);
    const metrics = Object.values<any>(query("eval").models).map((model) => model.metrics);
    assert.deepEqual(
      metrics.map(({ accuracy }) => accuracy),
      stdout.trim().split("\n").map(Number),
    );
    assert.ok(
      metrics.every(({ roc_auc }) => roc_auc > 0.5),
      stderr,
    );
  });

  for (const [module, estimator] of [
    ["sklearn.naive_bayes", "BernoulliNB()"],
    ["sklearn.ensemble", "RandomForestClassifier(30, random_state=0, n_jobs=2)"],
    ["xgboost", "XGBClassifier(n_estimators=20)"],
    ["lightgbm", "LGBMClassifier(n_estimators=20, min_child_samples=5, verbose=-1)"],
  ]) {
    it(`attributes each prediction of ${estimator} to its decisive word, with a positive sign`, () => {
      const { query } = recordProject(`from ${module} import *
model = make_pipeline(CountVectorizer(dtype=float), ${estimator})
model.fit(X_train, [int(label == "dog") for label in y_train])
model.score(X_test, [int(label == "dog") for label in y_test])`);
      for (const word of ["barks", "purrs"]) {
        const [{ id }] = query("examples", "--filter", `word(${word})`).examples;
        const { contributions } = query("explain", "--id", id);
        const fillerValues = Object.entries<number>(contributions).filter(([name]) => name.startsWith("word"));
        assert.ok(contributions[word] > Math.max(0, ...fillerValues.map(([, value]) => value)));
      }
    });
  }

  it("explains words by occlusion if the features have no vocabulary, for either label", () => {
    const { cwd, query } = recordProject(`from sklearn.feature_extraction.text import HashingVectorizer
make_pipeline(HashingVectorizer(n_features=4096), LogisticRegression()).fit(X_train, y_train).score(X_test, y_test)`);
    const [{ id }] = query("examples", "--filter", "word(purrs)").examples;
    const [cat, dog] = ["cat", "dog"].map((label) => query("explain", "--id", id, "--label", label).contributions);
    assert.equal(cat.purrs, Math.max(...Object.values<number>(cat)));
    assert.equal(dog.purrs, -cat.purrs);
    assert.match(readFileSync(join(cwd, "train.offdiag.json"), "utf8"), /"method": "occlusion"/);
  });

  it("keeps the user's edits to the experiment file as models come and go", () => {
    const { cwd, record, query } = recordProject(PIPELINE);
    const path = join(cwd, "train.offdiag.json");
    const editedText = readFileSync(path, "utf8")
      .replace(/"run": .*/, '"run": "make", // my command')
      .replace('"predictions"', '"thresholds": { "cat": 0.1 }, "predictions"');
    writeFileSync(path, editedText);
    record();
    assert.equal(readFileSync(path, "utf8"), editedText);

    writeFiles(cwd, {
      "train.py": `from data import *\n${PIPELINE.replace("LogisticRegression", "RandomForestClassifier")}`,
    });
    record("--occlusion-seconds", "0");
    assert.deepEqual(Object.keys(query("eval").models), ["RandomForestClassifier"]);
    assert.match(readFileSync(path, "utf8"), /\/\/ "thresholds": \{ "cat": 0.1 \}.*"run": "make", \/\/ my command/s);
  });

  it("does not fail the script if it cannot write, and leaves an unrelated experiment file alone", () => {
    const { cwd, record } = createProject(PIPELINE);
    writeFiles(cwd, { ".offdiag/train.recorded": "a file", "train.offdiag.json": '{ "examples": "mine.csv" }' });
    const { status, stdout, stderr } = record("--json");
    assert.deepEqual([status, JSON.parse(stdout)], [0, { experiment: null }]);
    assert.match(stderr, /The recorder failed: FileExistsError/);
    assert.equal(readFileSync(join(cwd, "train.offdiag.json"), "utf8"), '{ "examples": "mine.csv" }');
  });

  it("names the call to add if nothing was evaluated, and rejects a missing program", () => {
    const { stderr, run } = recordProject("");
    assert.match(stderr, /Nothing was recorded.*offdiag\.log/);
    assert.equal(run(process.execPath, cliPath, "record", "--", "./missing-python").status, 2);
  });
});
