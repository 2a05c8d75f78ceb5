// A window that saves notes, as a separate process: FILE TAG COUNT [stall].
import fs from "node:fs";
import { Engine } from "../../../src/engine/engine.ts";

async function main() {
  const [file, tag, count, stall] = process.argv.slice(2);
  const engine = new Engine({ assets: "dist" });
  await engine.load([file]);
  await new Promise((go) => process.once("message", go).send?.("ready"));
  if (stall) {
    // Half of the new notes reach the disk, and the process then waits to be killed.
    const { writeSync } = fs;
    Object.assign(fs, {
      writeSync(descriptor: number, text: string) {
        writeSync(descriptor, text.slice(0, text.length / 2));
        writeSync(1, "stalled");
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      },
    });
  }
  for (let row = 0; row < Number(count); row++)
    await engine.sendRequest("saveNote", {}, { id: `e${row}`, addTags: [tag] });
  await engine.close();
  process.disconnect();
}

void main();
