import assert from "node:assert/strict";
import { openExperiment } from "../support.ts";

const WORDS = ["battery", "screen", "keyboard", "delivery", "refund", "price", "camera", "speaker"];
const rows = Array.from({ length: 60 }, (_, row) => {
  const text = [0, 1, 2, 3].map((offset) => WORDS[(row * 3 + offset * (1 + (row % 2))) % WORDS.length]).join(" ");
  return `${text},${2000 + (row % 10)},${"ab"[row % 2]},${row % 5 ? "ab"[row % 2] : "c"}`;
});
const FILES = { "m.csv": ["text,year,gold,prediction", ...rows, ""].join("\n") };

/** Each request starts work that is cached, reports progress, and is long enough for a second request to join. */
const REQUESTS = [
  ["count", { query: "length > 25" }],
  ["slices", undefined],
  ["topicNames", undefined],
  ["topicGraph", { phrases: true }],
  ["topicGraph", { by: "length" }],
  ["topics", {}],
];

describe("work that requests share", () => {
  for (const [name, input] of REQUESTS) {
    it(`continues ${name} ${JSON.stringify(input) ?? ""} for a second request when the first is cancelled`, async () => {
      const expectedMessages = [];
      const expected = await (await openExperiment(FILES)).engine.sendRequest(name, {}, input, {
        progress: ({ message }) => expectedMessages.push(message),
      });
      assert.ok(expectedMessages.length > 0);

      const { engine } = await openExperiment(FILES);
      const controller = new AbortController();
      const [messages, messagesAfterAbort] = [[], []];
      const first = engine.sendRequest(name, {}, input, {
        signal: controller.signal,
        progress: ({ message }) => controller.signal.aborted && messagesAfterAbort.push(message),
      });
      const second = engine.sendRequest(name, {}, input, {
        progress({ message }) {
          messages.push(message);
          controller.abort();
        },
      });
      const [, result] = await Promise.allSettled([first, second]);
      assert.deepEqual(result, { status: "fulfilled", value: expected });
      // A restart would repeat a message, and work tied to the first request would send it there.
      assert.deepEqual(messages, expectedMessages);
      assert.deepEqual(messagesAfterAbort, []);
    });
  }
});

describe("cached topic groups", () => {
  const countByLayer = ({ layers }) => Object.fromEntries(layers.map(({ name, documents }) => [name, documents]));

  for (const request of [{ by: "gold" }, { by: "m.prediction", split: { layer: "c", by: "gold" } }]) {
    it(`follow a corrected label in ${JSON.stringify(request)}`, async () => {
      const { engine } = await openExperiment(FILES);
      const before = countByLayer(await engine.sendRequest("topicGraph", { corrected: true }, request));
      const [{ id }] = (
        await engine.sendRequest("examples", { filter: "gold = a AND m.wrong" }, { start: 0, count: 1 })
      ).examples;
      await engine.sendRequest("saveNote", {}, { id, label: "b" });
      const after = countByLayer(await engine.sendRequest("topicGraph", { corrected: true }, request));
      assert.deepEqual(after, { a: before.a - 1, b: before.b + 1 });
    });
  }
});
