import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectRoot } from "../../scripts/support/paths.ts";
import { captureOutput, createNpmCommand } from "../../scripts/support/shell.ts";
import { createWorkspace } from "../editor/workspace.ts";

/** A repository of the working tree as it stands, uncommitted edits included, with nothing built or installed. */
function createSnapshotRepository(): string {
  const cwd = createWorkspace({});
  const files = captureOutput(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter((path) => path && existsSync(join(projectRoot, path))))
    cpSync(join(projectRoot, file), join(cwd, file));
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  captureOutput(["git", "init"], { cwd });
  captureOutput(["git", "add", "."], { cwd });
  captureOutput(["git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--no-verify", "-m", "Snapshot"], {
    cwd,
  });
  return cwd;
}

function checkInstallation(source: string): void {
  const cwd = createWorkspace({
    "pets.csv": "text,gold,prediction\npurrs,cat,cat\nbarks,dog,dog\nhowls,dog,cat\nwags,dog,dog\n",
    "pets.jsonl":
      '{"id":"a","gold":"cat","prediction":"dog","features":{"word=purrs":1}}\n{"id":"b","gold":"dog","prediction":"dog","features":{}}\n',
    "pets.offdiag.json": JSON.stringify({
      examples: "pets.jsonl",
      models: { pets: { predictions: "pets.jsonl", features: "pets.jsonl" } },
    }),
    "features.py": 'def extract(word):\n    return {f"word={word}": 1}\n',
  });
  const prefix = createWorkspace({}, "global");
  captureOutput(
    createNpmCommand("install", "--global", "--install-links", "--prefer-offline", "--prefix", prefix, source),
    { cwd },
  );
  const runOffdiag = (...args: string[]) =>
    JSON.parse(captureOutput([join(prefix, "bin", "offdiag"), ...args, "--json"], { cwd }));

  assert.equal(runOffdiag("eval", "pets.csv").models.pets.metrics.accuracy, 0.75);
  assert.equal(runOffdiag("blame", "pets.offdiag.json").features["word=purrs"].line, 2);

  const installed = join(prefix, "lib", "node_modules", "offdiag");
  const extras = readdirSync(installed).filter(
    (name) => !/^(dist|node_modules|python|package\.json|LICENSE|\w+\.md)$/.test(name),
  );
  assert.deepEqual(extras, []);
  assert.ok(existsSync(join(installed, "dist", "THIRD-PARTY-NOTICES.txt")));
  for (const file of ["pyproject.toml", "offdiag/py.typed", "offdiag/startup/sitecustomize.py"])
    assert.ok(existsSync(join(installed, "python", file)), file);
}

describe("The command line, outside the checkout", function () {
  this.timeout(600_000);

  it("installs from npm pack's tarball", () => {
    const cwd = createSnapshotRepository();
    symlinkSync(join(projectRoot, "node_modules"), join(cwd, "node_modules"), "junction");
    captureOutput(createNpmCommand("pack"), { cwd });
    checkInstallation(join(cwd, readdirSync(cwd).filter((name) => name.endsWith(".tgz"))[0]));
  });

  it("installs from a git URL", () => {
    checkInstallation(`git+${pathToFileURL(createSnapshotRepository())}`);
  });

  it("says to add --install-links, without which npm would leave a dead link", () => {
    const install = createNpmCommand(
      "install",
      "--global",
      "--prefix",
      createWorkspace({}),
      `git+${pathToFileURL(createSnapshotRepository())}`,
    );
    assert.throws(() => captureOutput(install), /Add --install-links/);
  });
});
