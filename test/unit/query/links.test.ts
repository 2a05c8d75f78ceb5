import assert from "node:assert/strict";
import * as fc from "fast-check";
import { renameModel } from "../../../src/core/query/build.ts";
import { createExcerpt, extractSearchTerm, findSearchTerm } from "../../../src/core/query/search-term.ts";
import { locateWords, normalizeLowercaseWord } from "../../../src/core/text/words.ts";
import { openExperiment } from "../support.ts";

describe("a link, when another model is chosen", () => {
  const renameInQuery = (query: string, to = "b") => renameModel(query, ["a", "a.2", "b", "my c"], "a", to);

  it("speaks of that model", () => {
    assert.equal(renameInQuery("gold = X OR (NOT a.prediction = X)"), "gold = X OR (NOT b.prediction = X)");
    assert.equal(renameInQuery("word(a) AND gold = a AND a", "my c"), 'word(a) AND gold = a AND "my c"');
    assert.equal(renameInQuery('text ~ "x AND a.y" AND a.wrong'), 'text ~ "x AND a.y" AND b.wrong');
  });

  it("stays as it is if it compares models", () => {
    for (const query of ["a.wrong AND b", "a.2.wrong"]) assert.equal(renameInQuery(query), query);
  });
});

describe("what a query seeks", () => {
  it("is found where the first such word stands", async () => {
    const texts = fc.string({ unit: fc.constantFrom(..."aAb'’ .é𝐚"), maxLength: 14 });
    await fc.assert(
      fc.property(texts, fc.constantFrom("a", "ab", "a'b"), (text, word) => {
        const expected = locateWords(text).find((each) => normalizeLowercaseWord(each.text) === word)?.start;
        assert.equal(findSearchTerm(text, { text: word, isWord: true })?.start, expected);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  it("is found after a letter whose lower case is longer", () => {
    assert.deepEqual(findSearchTerm("İİ İzmir", extractSearchTerm("gold = a", "text ~ İZ")), { start: 3, end: 5 });
  });

  it("is shown from a whole character", () => {
    assert.ok(createExcerpt(`${"😀".repeat(50)} owl`, extractSearchTerm("word(owl)"), 100).text.startsWith("…😀"));
  });

  it("is visible in the table, with the data's tags at their positions", async () => {
    const text = `${"filler ".repeat(100)}the <e1>owl</e1> hoots`;
    const { sendRequest } = await openExperiment({
      "a.xml": `<example EID="1" GOLD="x"><Text>${text}</Text></example>`,
    });
    const page = await sendRequest("tablePage", {
      start: 0,
      count: 1,
      columns: ["text:Text"],
      excerptTerm: extractSearchTerm("word(hoots)"),
    });
    const { texts, tagged } = page.cells["text:Text"];
    assert.match(texts[0], /^….*owl hoots$/);
    assert.equal(texts[0].slice(tagged[0][0].start, tagged[0][0].end), "owl");
  });
});
