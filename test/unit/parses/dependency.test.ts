import assert from "node:assert/strict";
import { computeArcLevels } from "../../../webview/tasks/dependency/layout.ts";
import { evaluateFiles, expectInputError, openExperiment } from "../support.ts";
import { assertCountsHaveExamples, assertMutationsAreHandled, getExampleIds, getRunChange } from "./support.ts";

/** Words are written as form/tag/head/relation. */
function formatSentence(id: string, words: string) {
  const lines = words.split(" ").map((word, index) => {
    const [form, tag, head, relation] = word.split("/");
    return [index + 1, form, "_", tag, "_", "_", head, relation, "_", "_"].join("\t");
  });
  return `${id && `# sent_id = ${id}\n`}${lines.join("\n")}\n\n`;
}

const gold = [
  formatSentence("a", "his/PRON/2/nmod:poss boat/NOUN/3/nsubj sank/VERB/0/root"),
  formatSentence("b", "we/PRON/2/nsubj sail/VERB/0/root at/ADP/4/case dawn/NOUN/2/obl ./PUNCT/2/punct"),
];
const parses = [
  formatSentence("a", "his/PRON/2/nmod boat/NOUN/3/nsubj sank/VERB/0/root"),
  formatSentence("b", "we/PRON/2/nsubj sail/VERB/0/root at/ADP/4/case dawn/VERB/2/obj ./PUNCT/4/punct"),
];
const files = (predicted = parses.join(""), goldText = gold.join("")) => ({
  "gold.conllu": goldText,
  "m.conllu": predicted,
});
const expected = { las: 6 / 8, uas: 7 / 8, upos: 7 / 8, exact_match: 1 / 2 };

describe("Dependency", () => {
  const all = parses.join("");
  for (const [name, predicted] of Object.entries({
    "by id": all,
    "in another order": parses.toReversed().join(""),
    "without ids": all.replace(/#.*\n/g, ""),
    "with the parser's own ids": all.replace("= b", "= c").replace("= a", "= b"),
    "with tokens and nodes that are no words": all.replace(
      "3\tat",
      "2.1\tgo\t_\t_\t_\t_\t_\t_\t_\t_\n3-4\tatdawn\n3\tat",
    ),
    "as Windows saves it": `\uFEFF${all.trimEnd().replaceAll("\n", "\r\n")}`,
    "with spaces for tabs": all.replaceAll("\t", "  "),
  })) {
    it(`scores punctuation and no subtypes, ${name}`, async () => {
      const { task, models, warnings } = await evaluateFiles(files(predicted));
      assert.deepEqual([task, models.m.metrics, warnings], ["dependency", expected, []]);
    });
  }

  it("distinguishes wrong heads from wrong labels", async () => {
    const { sendRequest } = await openExperiment(files());
    const { words, location } = await sendRequest("sentenceArcs", { row: 1 });
    assert.deepEqual(
      words.map(({ status }: any) => status),
      ["right", "right", "right", "wrong_label", "wrong_head"],
    );
    assert.equal(words.map(({ lengthBin }: any) => lengthBin).join(), "1,root,1,2,3-6");
    assert.equal(location.line, 7);
    for (const query of [
      "m.wrong_head = punct",
      'm.labelled = "obl as obj"',
      'm.tagged = "NOUN as VERB"',
      "m.wrong_arc = 3-6",
    ])
      assert.deepEqual(await getExampleIds(sendRequest, query), ["b"], query);
    assert.deepEqual(await getExampleIds(sendRequest, 'm.labelled = "nsubj as obj"'), []);
    const { byArcLength } = await sendRequest("arcOverview");
    assert.deepEqual(
      byArcLength.rows.map(({ name, scores }: any) => [name, ...scores]),
      [
        ["root", 1, 1],
        ["1", 1, 1],
        ["2", 1, 0],
        ["3-6", 0, 0],
      ],
    );
    await assertCountsHaveExamples(sendRequest, "arcOverview");
  });

  it("counts every arc of a sentence with no parse as wrong", async () => {
    const { sendRequest } = await openExperiment(
      files(parses[0] + parses[1].replace("= b", "= z").replace("we", "you")),
    );
    const { models, warnings } = await sendRequest("report");
    assert.deepEqual([models.m.missing, models.m.metrics.uas], [1, 3 / 8]);
    assert.match(warnings[0], /line 7: no sentence in gold.conllu has the id "z"/);
    assert.deepEqual(await getExampleIds(sendRequest, 'm.prediction = "(missing)"'), ["b"]);
    await assertCountsHaveExamples(sendRequest, "arcOverview");
  });

  it("counts one wrong head in place of another as neither fixed nor broken", async () => {
    const next = all.replace("obj", "obl").replace("4\tpunct", "1\tpunct").replace("nmod", "det");
    assert.deepEqual(await getRunChange(files(), files(next)), { fixed: 1, broken: 1 });
  });

  it("scores a parse with a cycle, and says so", async () => {
    const { models, warnings } = await evaluateFiles(files(all.replace("3\tnsubj", "1\tnsubj")));
    assert.equal(models.m.metrics.uas, 6 / 8);
    assert.match(warnings[0], /line 2: this parse has a cycle/);
  });

  for (const [name, predicted, message] of [
    ["a head out of range", all.replace("4\tcase", "6\tcase"), /line 9: the head of "at" is 6, but .* 5 words/],
    [
      "a head that is no number",
      all.replace("4\tcase", "-1\tcase"),
      /line 9: HEAD must be a non-negative integer, got "-1"/,
    ],
    ["other words", all.replace("dawn", "dusk"), /line 10: the parse has "dusk" where the gold has "dawn"/],
    ["a lost word", all.replace(/5\t.*\n/, ""), /line 10: the parse has no further word/],
    ["a lost blank line", all.replace("\n\n", "\n"), /line 6: expected word ID 4.*blank line/],
    ["a file cut short", all.slice(0, -18), /line 11: this line has \d columns/],
    ["a repeated id", all.replace("= b", "= a"), /line 7: duplicate sent_id "a", which line 2/],
    ["a lost sentence", parses[1].replace(/#.*\n/, ""), /line 1: it has 1 sentence, but gold.conllu has 2/],
  ] as const) {
    it(`rejects ${name}, with its line`, async () =>
      assert.match((await expectInputError(files(predicted))).message, message));
  }

  it("draws each arc above the shorter ones that it overlaps", () => {
    assert.deepEqual(computeArcLevels([2, 0, 4, 2, 2]), [1, 4, 1, 2, 3]);
  });

  it("evaluates or rejects mutated files", () =>
    assertMutationsAreHandled(
      "dependency",
      Object.values(files()),
      ["\t", "\n", "\n\n", "#", "0", "9", "-", '"', ":"],
      ["arcOverview", "sentenceArcs"],
    ));
});
