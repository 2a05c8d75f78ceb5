import assert from "node:assert/strict";
import { openExperiment } from "../support.ts";

const GIF = Buffer.concat([Buffer.from("GIF89a"), Buffer.from([24, 0, 24, 0, 0xf6, 0, 0, 0xff, 0x9c])]);

describe("A directory of documents", () => {
  it("warns about text in another encoding, and not about binary files", async () => {
    const files = { "corpus/news/1.txt": "plain", "corpus/noise/1.gif": GIF };
    assert.deepEqual((await openExperiment(files, ["corpus"])).summary?.warnings, []);
    const { summary } = await openExperiment({ ...files, "corpus/news/2.txt": Buffer.from("café au lait", "latin1") }, [
      "corpus",
    ]);
    assert.match(summary?.warnings[0].message ?? "", /in 1 file, such as news\/2\.txt/);
  });
});
