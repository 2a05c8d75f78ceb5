import assert from "node:assert/strict";
import { createTempDirectory, openExperiment, writeFiles } from "../support.ts";

const createTable = (lastPrediction: string) =>
  `id,gold,prediction\na,1.5,1.4\nb,2.5,2.7\nc,3.5,3.1\nd,9.5,${lastPrediction}\ne,4.5,4.4\n`;

describe("The run history", () => {
  it("counts the missing predictions of each run, which an error such as MAE omits", async () => {
    const { sendRequest, directory, reload } = await openExperiment({ "m.csv": createTable("1.5") }, undefined, {
      storage: createTempDirectory({}),
    });
    await sendRequest("recordRun", {});
    writeFiles(directory, { "m.csv": createTable("") });
    await reload();
    await sendRequest("recordRun", { isFinished: true });
    const { runs } = await sendRequest("runHistory");
    assert.deepEqual(
      runs.map(({ missingCount }: any) => missingCount),
      [0, 1],
    );
  });
});
