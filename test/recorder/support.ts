import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ensureRecorderPython } from "../../scripts/support/conda.ts";
import { cliPath } from "../../scripts/support/paths.ts";
import { captureOutput, createNodeCommand } from "../../scripts/support/shell.ts";
import { createWorkspace } from "../editor/workspace.ts";

export const python = ensureRecorderPython();

/** Each text ends in its own row number and gold, which no vectorizer reads, so a wrong pairing is detectable. */
const DATA_MODULE = `
import random
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import KFold, train_test_split
from sklearn.pipeline import make_pipeline

generator = random.Random(0)
WORDS = {"cat": ["purrs", "meows", "naps"], "dog": ["barks", "howls", "naps"]}
FILLER = ["word" + a + b for a in "abcdef" for b in "abcdef"]
labels = [generator.choice(["cat", "dog"]) for _ in range(200)]
texts = [
    " ".join([generator.choice(WORDS[label]), *generator.sample(FILLER, 4), *str(row), label[0]])
    for row, label in enumerate(labels)
]
X_train, X_test, y_train, y_test = train_test_split(texts, labels, random_state=0)
`;

export function createProject(script: string) {
  const cwd = createWorkspace({ "data.py": DATA_MODULE, "train.py": `from data import *\n${script}\n` });
  const run = (program: string, ...args: string[]) =>
    spawnSync(program, args, { cwd, encoding: "utf8", env: { ...process.env, OMP_NUM_THREADS: "1" } });
  return {
    cwd,
    run,
    record: (...options: string[]) => run(process.execPath, cliPath, "record", ...options, "--", python, "train.py"),
    query: (command: string, ...args: string[]) =>
      JSON.parse(captureOutput(createNodeCommand(cliPath, command, "train.offdiag.json", "--json", ...args), { cwd })),
    readLines: (name: string) =>
      readFileSync(join(cwd, ".offdiag", "train", name), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
  };
}

/** Records `script`, which must succeed. */
export function recordProject(script: string) {
  const project = createProject(script);
  const { status, stdout, stderr } = project.record();
  assert.equal(status, 0, stderr);
  return { ...project, stdout, stderr };
}

export function assertTextsMatchGold(examples: { text: string; gold: string }[]) {
  assert.deepEqual(
    examples.map(({ text }) => text.at(-1)),
    examples.map(({ gold }) => gold[0]),
  );
}
