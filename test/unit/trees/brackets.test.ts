import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../src/core/errors.ts";
import { isPosTag, parseTree, readTrees } from "../../../src/core/text/bracketed-trees.ts";
import { layOutTree } from "../../../webview/trees/layout.ts";

const atom = fc.stringMatching(/^[a-zé$.,-]{1,9}$/);
const { bracket } = fc.letrec<{ bracket: string }>((tie) => ({
  bracket: fc
    .tuple(atom, fc.array(fc.oneof({ maxDepth: 4 }, atom, tie("bracket")), { minLength: 1, maxLength: 3 }))
    .map(([label, children]) => `(${label} ${children.join(" ")})`),
}));

function getParseError(text: string) {
  try {
    parseTree(text);
  } catch (error) {
    assert.ok(error instanceof InputError);
    return [error.message, error.diagnostic.range];
  }
  return undefined;
}

describe("bracketed trees", () => {
  it("lists nodes with their parents and the words they cover", () => {
    const tree = parseTree("( (S (NP (DT the)\r\n\t(NN cat))(VB sat)) )");
    assert.deepEqual(tree.labels, ["", "S", "NP", "DT", "the", "NN", "cat", "VB", "sat"]);
    assert.deepEqual(tree.parents, [-1, 0, 1, 2, 3, 2, 5, 1, 7]);
    assert.deepEqual(tree.starts, [0, 0, 0, 0, 0, 1, 1, 2, 2]);
    assert.deepEqual(tree.ends, [3, 3, 2, 1, 1, 2, 2, 3, 3]);
    assert.deepEqual(
      tree.labels.filter((_, node) => isPosTag(tree, node)),
      ["DT", "NN", "VB"],
    );
  });

  it("reads several trees, failed parses among them", () => {
    const trees = [...readTrees("(A a)\n(())\n\n(B b)\n")];
    assert.deepEqual(
      trees.map(({ offset, ends }) => [offset, ends[0]]),
      [
        [0, 1],
        [6, 0],
        [12, 1],
      ],
    );
  });

  it("says where the brackets go wrong", () => {
    assert.deepEqual(getParseError(" (A (B b)"), ["a bracket is opened that is never closed.", [1, 2]]);
    assert.deepEqual(getParseError("(A a))"), ["a bracket is closed that was never opened.", [5, 6]]);
    assert.deepEqual(getParseError("(A a) oops"), ["text lies outside every bracket.", [6, 10]]);
    assert.deepEqual(getParseError("(A a) (B b)"), ["a second tree follows the first.", [6, 7]]);
    assert.deepEqual(getParseError(" "), ["there is no tree.", [0, 0]]);
  });

  it("reads and lays out a tree 100,000 brackets deep", () => {
    const tree = parseTree(`${"(A ".repeat(100_000)}a${")".repeat(100_000)}`);
    assert.equal(layOutTree(tree, () => 10).nodes.length, 100_001);
  });

  it("rejects any tree that has lost a bracket", async () => {
    await fc.assert(
      fc.property(bracket, fc.nat(), (text, choice) => {
        const bracketMatches = [...text.matchAll(/[()]/g)];
        const { index } = bracketMatches[choice % bracketMatches.length];
        assert.equal(getParseError(text), undefined);
        assert.ok(getParseError(text.slice(0, index) + text.slice(index + 1)));
      }),
      { seed: 1 },
    );
  });

  it("sets words in order, apart, and inside the drawing", async () => {
    await fc.assert(
      fc.property(bracket, (text) => {
        const tree = parseTree(text);
        const { nodes, width, height } = layOutTree(tree, (label) => 7 * label.length);
        let right = 0;
        for (const word of nodes.filter((_, node) => tree.isWord[node])) {
          assert.ok(word.x - word.width / 2 > right && word.y < height);
          right = word.x + word.width / 2;
        }
        assert.ok(right < width);
      }),
      { seed: 1 },
    );
  });
});
