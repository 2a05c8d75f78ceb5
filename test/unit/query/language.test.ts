import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../src/core/errors.ts";
import { createComparison } from "../../../src/core/query/build.ts";
import { parseQuery, quoteQueryValue } from "../../../src/core/query/syntax.ts";
import { openExperiment } from "../support.ts";

const files = {
  "data.csv": `qid,text,label,state,age,day,tags,remark,pred_a,pred_b
a,The capital of Peru,LOC,OR,70,2024-01-31,"[""x"",""y""]",This remark is long enough to be a text.,LOC,LOC
b,Who is not here?,HUM,WA,30,2024-02-29,"[""y""]",,HUM,LOC
c,Nothing CAPITAL,"Part(e1,e2)",OR,,2024-03-01,[],Another remark that runs to some length.,LOC,"Part(e1,e2)"
d,100% (sure),LOC,,65,2023-12-31,"[""x""]",A third remark; it also goes on for a bit.,HUM,
e,No gold,,WA,-1.5,2024-02-01,[],,HUM,HUM
`,
};

async function createSelector() {
  const { sendRequest } = await openExperiment(files);
  const selectIds = async (focus: string) =>
    (await sendRequest("tablePage", { focus, start: 0, count: 9, columns: [] })).ids.join("");
  return { sendRequest, select: selectIds };
}

describe("the query language", () => {
  it("selects what each form promises", async () => {
    const { select: selectIds } = await createSelector();
    const cases = {
      "": "abcde",
      pred_a: "ab",
      "PRED_A and not Pred_B": "b",
      "NOT pred_a": "cde",
      "pred_a.wrong": "cd",
      "pred_b OR pred_a AND age < 40": "abc",
      "(pred_b OR pred_a) AND age < 40": "b",
      "NOT pred_a AND pred_b": "c",
      "gold = loc": "ad",
      "label == LOC AND qid <> a": "d",
      "gold != LOC": "bce",
      "gold = Part(e1,e2)": "c",
      '(gold = "Part(e1,e2)")': "c",
      "gold ~ part": "c",
      "gold = (missing) OR pred_b.prediction = (missing)": "de",
      'text ~ "capital of"': "a",
      "text ~ 'capital'": "ac",
      "text ~ “% (s”": "d",
      "text ~ .*": "",
      "word(not)": "b",
      "state = OR": "ac",
      "state = OR OR state = WA": "abce",
      "age >= 65": "ad",
      "age<0": "e",
      "age = (missing)": "c",
      "day = 2024-02": "be",
      "day > 2024-01": "bce",
      "day <= 2023": "d",
      "tags = x": "ad",
      "tags != y": "cde",
      "remark ~ THIRD": "d",
      "remark = (missing)": "be",
      "remark != (missing)": "acd",
    };
    for (const [query, ids] of Object.entries(cases)) assert.equal(await selectIds(query), ids, query);
  });

  it("points at the offending word", async () => {
    const { select: selectIds } = await createSelector();
    const cases: [string, string, RegExp][] = [
      ["pred_a AND svm", "svm", /Unknown model or column "svm". Models: pred_a, pred_b/],
      ["pred_a pred_b", "pred_b", /Expected AND or OR/],
      ["pred_a AND", "AND", /Expected a model/],
      ["gold = AND pred_a", "AND", /Expected a value/],
      ["(pred_a", "pred_a", /closing bracket/],
      ['text ~ "open', '"open', /never closed/],
      ["!pred_a", "!", /Write NOT/],
      ["age > old", "old", /needs a number/],
      ["day = 2023-02-29", "2023-02-29", /needs a date/],
      ["age", "age", /needs a comparison/],
      ["pred_a = 1", "pred_a", /takes no value/],
      ["text < b", "text", /is text/],
      [`${"(".repeat(200)}pred_a`, "(", /nest 100 deep/],
    ];
    for (const [query, word, message] of cases) {
      await assert.rejects(selectIds(query), ({ diagnostic }: InputError) => {
        assert.match(diagnostic.message, message);
        return query.slice(...(diagnostic.range ?? [0, 0])) === word;
      });
    }
  });

  it("distinguishes a column from a word of the language by its exact spelling", async () => {
    const { sendRequest } = await openExperiment({
      "data.csv": "text,label,pred,Length,Topic\nabc,a,a,90,sport\nde,a,b,1,art\n",
    });
    assert.equal(await sendRequest("count", { query: "Length > 50" }), 1);
    assert.equal(await sendRequest("count", { query: "length = 3" }), 1);
    assert.equal(await sendRequest("count", { query: "TOPIC = art" }), 1);
  });

  const terms = { pred_a: "ab", "age >= 65": "ad", "gold = HUM": "b", 'text ~ "capital"': "ac", "word(no)": "e" };
  const { query } = fc.letrec<{ query: { text: string; holds(id: string): boolean } }>((tie) => ({
    query: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...Object.entries(terms)).map(([text, ids]) => ({ text, holds: (id) => ids.includes(id) })),
      tie("query").map(({ text, holds }) => ({ text: `NOT ${text}`, holds: (id) => !holds(id) })),
      fc.tuple(tie("query"), tie("query"), fc.boolean()).map(([a, b, both]) => ({
        text: `(${a.text} ${both ? "AND" : "or"} ${b.text})`,
        holds: (id) => (both ? a.holds(id) && b.holds(id) : a.holds(id) || b.holds(id)),
      })),
    ),
  }));

  it("agrees with plain Boolean logic", async () => {
    const { select: selectIds } = await createSelector();
    await fc.assert(
      fc.property(query, async ({ text, holds }) => {
        assert.equal(await selectIds(text), [..."abcde"].filter(holds).join(""));
      }),
      { seed: 1 },
    );
  });

  it("evaluates or rejects any mutated query, and completes it", async () => {
    const { sendRequest, select: selectIds } = await createSelector();
    const insertion = fc.constantFrom(..."()\"'“\\!=<>~ \n\0😀".split(""), "", " AND ", " not ", "__proto__", "day");
    await fc.assert(
      fc.property(
        query,
        fc.array(fc.tuple(fc.nat(), fc.nat(3), insertion), { maxLength: 4 }),
        async (originalQuery, edits) => {
          let { text } = originalQuery;
          for (const [position, deleteCount, added] of edits) {
            const at = position % (text.length + 1);
            text = text.slice(0, at) + added + text.slice(at + deleteCount);
          }
          await selectIds(text).catch((error) => {
            assert.ok(error instanceof InputError, error);
            const [start, end] = error.diagnostic.range ?? [];
            assert.ok(start !== undefined && end !== undefined && start < end && end <= text.length);
          });
          assert.ok((await sendRequest("completions", { before: text })).start <= text.length);
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  it("reads back any name and value that it quoted", async () => {
    const text = fc.oneof(fc.string(), fc.string({ unit: "grapheme" }), fc.constantFrom("and", "NOT", "“a”", "a\nb"));
    await fc.assert(
      fc.property(text, text, (name, value) => {
        const term: any = parseQuery(createComparison(name, value));
        assert.deepEqual([term.name.text, term.value.text], [name, value]);
        assert.equal((parseQuery(`${quoteQueryValue(name)}.wrong`) as any).name.text, `${name}.wrong`);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("completion", () => {
  it("offers names, operators, values and keywords, each at its valid position", async () => {
    const { sendRequest } = await createSelector();
    const getCompletions = async (before: string) => {
      const { start, suggestions } = await sendRequest("completions", { before });
      return suggestions.map(({ text }: any) => before.slice(0, start) + text);
    };
    assert.deepEqual((await getCompletions("")).slice(0, 3), ["pred_a ", "pred_b ", "gold "]);
    assert.deepEqual(await getCompletions("(NOT pred_b.p"), ["(NOT pred_b.prediction "]);
    assert.deepEqual(await getCompletions("rem"), ["remark ~ ", "remark.word(", "remark.keyword("]);
    assert.deepEqual(await getCompletions("pred_a "), ["pred_a AND ", "pred_a OR "]);
    assert.deepEqual(await getCompletions("(gold = LOC an"), ["(gold = LOC AND "]);
    assert.deepEqual(await getCompletions("remark "), ["remark = ", "remark != ", "remark ~ "]);
    assert.deepEqual(await getCompletions("state ="), ['state = "OR" ', "state = WA ", 'state = "(missing)" ']);
    assert.deepEqual(await getCompletions('gold = "pa'), ['gold = "Part(e1,e2)" ']);
    assert.deepEqual(await getCompletions("tags = "), ["tags = x ", "tags = y "]);
    assert.deepEqual(await getCompletions("age > "), []);
    assert.deepEqual(await getCompletions("word(pre"), []);
  });
});
