import assert from "node:assert/strict";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { createIndexedWorkspace } from "./workspace.ts";

const code = 'def extract(w):\n    feats["w=" + w] = 1\n';
const listFiles = (paths: string) => Object.fromEntries(paths.split(/\s+/).map((path) => [path, code]));

describe("the files in scope", () => {
  it("leaves out ignored files, environments, output, tests, and huge or minified code", async () => {
    const { getLocations } = await createIndexedWorkspace({
      ...listFiles(`src/kept.py ignored/a.py src/secret.py tools/bin/a.py science/lib/a.py node_modules/x/a.py
        lib/site-packages/a.py build/a.py tests/a.py test_a.py a_test.py`),
      ".gitignore": "ignored/\n",
      "src/.gitignore": "secret.py\n",
      "tools/pyvenv.cfg": "",
      "science/conda-meta/history": "",
      "huge.py": code + "x = 1\n".repeat(100_000),
      "packed.js": 'feats["w="+w]=1;'.repeat(500),
    });
    assert.deepEqual(getLocations("w=a"), ["src/kept.py:2"]);
  });

  it("obeys the repository's ignore file from a directory below it", async () => {
    const files = { ...listFiles("run/a.py run/old/a.py"), ".git/HEAD": "", ".gitignore": "old/\n" };
    const { getLocations } = await createIndexedWorkspace(files, (root) => ({ directory: join(root, "run") }));
    assert.deepEqual(getLocations("w=a"), ["run/a.py:2"]);
  });

  it("follows globs above the directory, and into a directory that they name", async () => {
    const files = {
      ...listFiles("src/a.py src/old.py src/draft/a.py src/tests/a.py run/a.py run/build/a.py"),
      ".git/HEAD": "",
      "src/.gitignore": "old.py\n",
    };
    const { getLocations } = await createIndexedWorkspace(files, (root) => ({
      directory: join(root, "run"),
      globs: ["../src/**", "!../src/draft", "build/*.py"],
    }));
    assert.deepEqual(getLocations("w=a"), ["run/build/a.py:2", "src/a.py:2"]);
  });

  it("uses the workspace only if the directory has no code", async () => {
    const files = { ...listFiles("src/a.py own/a.py"), "out [1]/a.csv": "" };
    const indexFromDirectory = (name: string) =>
      createIndexedWorkspace(files, (root) => ({ directory: join(root, name), workspace: [root] }));
    assert.deepEqual((await indexFromDirectory("own")).getLocations("w=a"), ["own/a.py:2"]);
    assert.deepEqual((await indexFromDirectory("out [1]")).getLocations("w=a"), ["own/a.py:2", "src/a.py:2"]);
  });

  it("reads nothing outside the allowed directories, even through a link", async () => {
    const { index, directory, getLocations } = await createIndexedWorkspace(listFiles("in/a.py out/a.py"));
    const inside = join(directory, "in");
    symlinkSync(join(directory, "out", "a.py"), join(inside, "link.py"));
    await index.refresh({ directory: inside });
    assert.deepEqual(getLocations("w=a"), ["in/a.py:2", "in/link.py:2"]);
    await index.refresh({ directory: inside, globs: ["*.py", "../out/*.py"], allowedDirectories: [inside] });
    assert.deepEqual(getLocations("w=a"), ["in/a.py:2"]);
  });
});

describe("the source index", () => {
  it("follows unsaved text, saves and deletions", async () => {
    const { index, directory, getLocations } = await createIndexedWorkspace({ "a.py": code });
    const file = join(directory, "a.py");
    const { revision } = index;
    await index.refresh({ directory });
    assert.equal(index.revision, revision);

    assert.equal(await index.edit(file, `\n${code}`), true);
    assert.ok(index.revision > revision);
    writeFileSync(file, `\r\n\r\n${code.replaceAll("\n", "\r\n")}`);
    await index.refresh({ directory });
    assert.deepEqual(getLocations("w=a"), ["a.py:3"]);
    await index.edit(file);
    assert.deepEqual(getLocations("w=a"), ["a.py:4"]);

    assert.equal(await index.edit(join(directory, "other.py"), code), false);
    rmSync(file);
    await index.refresh({ directory });
    assert.deepEqual([index.files, getLocations("w=a")], [[], []]);
  });

  it("gives equal results as one array, with the pattern as the code spells it", async () => {
    const { index, directory } = await createIndexedWorkspace({ "a.py": `\ufeff${code}    feats["tag"] = w\n` });
    const [a, b, tag, tagged] = index.trace(["w=a", "w=b", "tag", "tag=NN"]);
    assert.deepEqual(a, [{ file: join(directory, "a.py"), line: 2, pattern: "w={}" }]);
    assert.equal(a, b);
    assert.equal(tag, tagged);
  });

  it("finds a name in a workspace too large to parse whole", async () => {
    const filler = `# features\n# ${"filler ".repeat(20)}\n`.repeat(2500);
    const { getLocations } = await createIndexedWorkspace({
      ...Object.fromEntries([1, 2, 3, 4].map((number) => [`a${number}.py`, filler])),
      "x.py": 'def f(w):\n    out["-1:low=" + w] = 1\n',
      "y.js": "function f(w) { return { wordCount: 1 }; }",
      "z.py": 'def f(w):\n    out[w + "/END"] = 1\n',
    });
    assert.deepEqual(["-1:low=a", "wordCount", "dog/END"].map(getLocations), [["x.py:2"], ["y.js:1"], ["z.py:2"]]);
  });

  it("copes with values that go round in circles, multiply or nest deeply", async () => {
    const doubling = Array.from({ length: 60 }, (_, at) => `v${at + 1} = v${at} + v${at} if c else "x${at}"`).join(
      "\n",
    );
    const { getLocations } = await createIndexedWorkspace({
      "a.py": `${code}def f(a):\n    return f(a + "x")\nv0 = "a"\n${doubling}\nout[v60] = f(v60)\nx = ${"[".repeat(5000)}${"]".repeat(5000)}${"\n".repeat(40)}`,
    });
    assert.deepEqual(getLocations("w=a"), ["a.py:2"]);
  });

  it("indexes code that is cut off or broken anywhere", async () => {
    const samples = {
      "a.py":
        'def f(a, b="x"):\n  for k, v in {"a": 1}.items():\n    o[f"{k=}" + "%s" % v] += ",".join([a, b])\n  o.update(k=[x for x in a])\nFeatureUnion([("a", b)])',
      "a.ts":
        'const f = (a, { b }) => { o.x = { a, [b + "c"]: [a, "b"].join("") }; for (const k of ["a"]) o.set(k, a ? "b" : c); };',
      "A.java":
        'class A { void f(String a) { b.append("a").append(a); m.put(String.format("%s", a), Map.of("a", 1)); } }',
    };
    const { index, directory, getLocations } = await createIndexedWorkspace({ ...samples, "good.py": code });
    const truncations = fc.tuple(fc.constantFrom(...Object.entries(samples)), fc.nat(150), fc.nat(30));
    await fc.assert(
      fc.property(truncations, async ([[file, createTextArbitrary], start, length]) => {
        await index.edit(
          join(directory, file),
          createTextArbitrary.slice(0, start) + createTextArbitrary.slice(start + length),
        );
        assert.deepEqual(getLocations("w=a"), ["good.py:2"]);
      }),
      { seed: 1, numRuns: 600 },
    );
  });

  it("agrees with trying every pattern as a regular expression", async () => {
    const { index, directory } = await createIndexedWorkspace({ "a.py": "" });
    const createTextArbitrary = (minLength: number) =>
      fc.string({ unit: fc.constantFrom("a", "b", "á", "="), minLength, maxLength: 3 });
    const pattern = fc
      .tuple(createTextArbitrary(0), fc.array(createTextArbitrary(1), { maxLength: 2 }), createTextArbitrary(0))
      .map((parts) => parts.flat());
    const patterns = fc.array(
      pattern.filter((parts) => /[ab]/.test(parts.join(""))),
      { minLength: 1, maxLength: 8 },
    );
    const names = fc.array(
      fc.array(createTextArbitrary(1), { minLength: 1, maxLength: 4 }).map((parts) => parts.join("")),
      { minLength: 20, maxLength: 40 },
    );
    await fc.assert(
      fc.property(patterns, names, async (patterns, names) => {
        const lines = patterns.map((parts) => `feats[f"${parts.join("{x}")}"] = 1`);
        await index.edit(join(directory, "a.py"), lines.join("\n"));
        const expected = names.map((name) => {
          const scores = patterns.map((parts) =>
            new RegExp(`^${parts.join(".*")}$`).test(name) ? parts.join("").length * 10 - parts.length : 0,
          );
          return scores.flatMap((score, at) => (score > 0 && score === Math.max(...scores) ? [at + 1] : []));
        });
        assert.deepEqual(
          index.trace(names).map((sites) => sites.map(({ line }) => line)),
          expected,
        );
      }),
      { seed: 1 },
    );
  });
});
