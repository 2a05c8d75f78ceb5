import { readEnglishTexts } from "../../bench/harness/data.ts";
import { createWorkspace } from "../../test/editor/index.ts";
import { takeScreenshots } from "../support/screenshots.ts";

/** A rule of thumb guesses the length of WordNet's definitions from their numbers of short and long words. */
export async function captureRegression(): Promise<void> {
  const texts = readEnglishTexts().filter((text, index) => index % 40 === 0 && text.length < 200);
  const lines = texts.map((text) => {
    const prediction = text.split(" ").reduce((total, word) => total + (word.length < 4 ? 3.1 : 8.2), 0);
    return JSON.stringify({ text, gold: text.length, prediction });
  });
  const directory = createWorkspace({
    "length.jsonl": lines.join("\n"),
    "length.offdiag.json": '{ "examples": "length.jsonl", "tolerance": 10 }',
  });
  await takeScreenshots({ directory, width: 1400, height: 860 }, async (editor, save) => {
    await editor.open("length.offdiag.json");
    const chart = editor.getView().getByRole("application", { name: /Residuals/ });
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Shift+ArrowRight", "Enter"]) await chart.press(key);
    await chart.blur();
    await save("regression");
  });
}
