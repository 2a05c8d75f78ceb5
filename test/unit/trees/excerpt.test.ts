import assert from "node:assert/strict";
import { createExcerpt } from "../../../webview/tasks/constituency/excerpt.ts";
import { openExperiment } from "../support.ts";

const tree = `(S (NP (D the) (A old) (A grey) (N seal)) (VP (V took) (NP (-NONE- *))
  (NP (NP (D a) (N fish)) (PP (P from) (NP (D the) (N net))))) (. .))`;

async function getExcerpt(start: number, end: number) {
  const { sendRequest } = await openExperiment({ "gold.trees": tree, "m.trees": tree });
  const { gold } = await sendRequest("sentenceTrees", { row: 0 });
  return createExcerpt(gold, 0, { start, end }).labels.join("|");
}

describe("Excerpts of trees", () => {
  it("fold the phrases that hold neither end of a span, and drop traces", async () => {
    assert.equal(await getExcerpt(4, 7), "S|NP|the … seal|VP|V|took|NP|NP|a fish|PP|from the net|.|.");
  });

  it("open the bracket over just the span's words", async () => {
    assert.equal(await getExcerpt(0, 4), "S|NP|D|the|A|old|A|grey|N|seal|VP|took … net|.|.");
  });
});
