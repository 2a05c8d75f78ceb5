import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createSearchPattern, findMatches, joinTokens } from "../../../src/core/text/token-search.ts";
import { openExperiment } from "../support.ts";
import { formatConll } from "./files.ts";

const gold =
  formatConll("It was true , too , that [1 her father] ’s mill ( the old one ) did n't turn .", "the_old_mill") +
  formatConll("[1 Bo] saw [1 her] on the cafe\u0301 steps .\n“ Wait , ” said [1 Bo] .", "river");

describe("Coreference search", () => {
  const searchDocuments = async (search: string, scope = {}) => {
    const { sendRequest } = await openExperiment({ "gold.conll": gold, "m.conll": gold });
    return (await sendRequest("coreferenceDocuments", { start: 0, count: 10, search }, scope)).items;
  };
  it("matches the displayed text in a filter", async () => {
    const { sendRequest } = await openExperiment({ "gold.conll": gold, "m.conll": gold });
    for (const text of ["It was true, too", "didn't turn"])
      assert.equal(await sendRequest("count", { query: `text ~ "${text}"` }), 1);
  });

  const cases = {
    "It was true, too": ["It was true, too"],
    "true , too": ["true, too"],
    "FATHER'S": ["father’s"],
    "didn't turn": ["didn't turn"],
    "did n't": ["didn't"],
    "(the old one)": ["( the old one )"],
    '"Wait," said': ["“ Wait, ” said"],
    "steps. “": ["steps. “"],
    café: ["cafe\u0301"],
    heron: [],
    "m.ll": [],
  };
  for (const [search, expected] of Object.entries(cases)) {
    it(`${expected.length > 0 ? "finds" : "does not find"} ${search}`, async () => {
      const documents = await searchDocuments(search);
      assert.deepEqual(
        documents.map(({ matches }: any) => matches.snippet.match),
        expected,
      );
    });
  }

  it("finds a title that has underscores in place of spaces", async () => {
    const [{ id, matches }] = await searchDocuments("Old Mill");
    assert.equal(id.slice(matches.titleMatch.start, matches.titleMatch.end), "old_mill");
    assert.equal(matches.matchCount, 0);
  });

  it("counts the matches, gives the context of the first, and respects the filter", async () => {
    const [{ matches }] = await searchDocuments("Bo");
    assert.equal(matches.matchCount, 2);
    assert.match(matches.snippet.after, /^ saw her/);
    assert.deepEqual(await searchDocuments("Bo", { filter: "id ~ mill" }), []);
  });

  it("finds any substring of the displayed text", async () => {
    const token = fc.oneof(
      fc.constantFrom(",", "'s", "n't", "(", "\\", "-", "a", "İ"),
      fc.string({ unit: "grapheme-ascii", minLength: 1 }).filter((text) => !/\s/.test(text)),
    );
    const property = fc.property(fc.array(token, { minLength: 1 }), fc.nat(), fc.nat(), (tokens, offset, length) => {
      const { text } = joinTokens(tokens);
      const search = text.slice(offset % text.length).slice(0, 1 + (length % 20));
      const pattern = createSearchPattern(search);
      assert.ok(pattern ? findMatches(text, pattern).length > 0 : search.trim() === "");
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
