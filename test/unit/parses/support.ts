import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createTempDirectory, type Files, openExperiment, tryLoadExperiment, writeFiles } from "../support.ts";

export async function getExampleIds(sendRequest: any, focus: string) {
  const { examples } = await sendRequest("examples", { focus, start: 0, count: 100 });
  return examples.map(({ id }: any) => id);
}

/** How many units were fixed and broken from one run to the next. */
export async function getRunChange(before: Files, after: Files) {
  const { sendRequest, directory, reload } = await openExperiment(before, undefined, {
    storage: createTempDirectory({}),
  });
  await sendRequest("recordRun", {});
  writeFiles(directory, after);
  await reload();
  await sendRequest("recordRun", {});
  const { fixed, broken } = await sendRequest("runChange");
  return { fixed, broken };
}

/** Asserts that the query of each non-zero count in an overview matches sentences. */
export async function assertCountsHaveExamples(sendRequest: any, call: string) {
  const { errors, byLabel, byLength, byArcLength } = await sendRequest(call);
  const rows = [...byLabel.rows, ...byLength.rows, ...(byArcLength?.rows ?? [])];
  for (const { count, query } of [...errors, ...rows.flatMap(({ counts }) => counts)]) {
    const matchCount = await sendRequest("count", { query });
    assert.ok(count === 0 ? matchCount === 0 : matchCount > 0, `${query} lists ${matchCount} for ${count}`);
  }
}

/** Mutates one of two files. Either every call succeeds, or the load fails with an error that names the file. */
export async function assertMutationsAreHandled(task: string, texts: string[], fragments: string[], calls: string[]) {
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom("", ...fragments));
  const property = fc.property(fc.nat(1), fc.array(edit, { minLength: 1, maxLength: 3 }), async (side, edits) => {
    const mutateText = (text: string, [offset, deleteCount, fragment]: [number, number, string]) =>
      text.slice(0, offset % text.length) + fragment + text.slice((offset % text.length) + deleteCount);
    const [gold, parse] = texts.with(side, edits.reduce(mutateText, texts[side]));
    const experiment = { task, examples: "gold.txt", models: { m: "m.txt" } };
    const { diagnostic, summary, sendRequest } = await tryLoadExperiment({
      "gold.txt": gold,
      "m.txt": parse,
      "x.offdiag.json": experiment,
    });
    if (diagnostic) return void assert.match(diagnostic.message, /^(gold|m)\.txt(, line \d+)?: /);
    await assertCountsHaveExamples(sendRequest, calls[0]);
    for (let row = 0; row < summary.examples; row++) assert.ok((await sendRequest(calls[1], { row })).words);
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
}
