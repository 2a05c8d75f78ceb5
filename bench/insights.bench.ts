import assert from "node:assert/strict";
import { dirname } from "node:path";
import { cliPath } from "../scripts/support/paths.ts";
import { Engine } from "../src/engine/engine.ts";
import {
  createClassificationFile,
  createSeededRandom,
  getOrCreateCachedPath,
  readEnglishTexts,
  reportMeasurement,
  timeCall,
  timeOffdiag,
  timePeer,
  writeLines,
} from "./harness/index.ts";

/** Texts of about 75 characters and six columns of metadata, with errors planted in a pair, a range and a word. */
function* generateTicketLines(rows: number): Generator<string> {
  const texts = readEnglishTexts().map((text) => text.replaceAll('"', '""'));
  const random = createSeededRandom(1);
  const getRandomInteger = (count: number): number => Math.floor(random() * count);
  yield "id,text,channel,region,customer,age,amount,sent,gold,prediction";
  for (let row = 0; row < rows; row++) {
    const [text, channel, region, age, gold] = [
      texts[getRandomInteger(texts.length)],
      getRandomInteger(5),
      getRandomInteger(30),
      18 + getRandomInteger(70),
      getRandomInteger(4),
    ];
    const isWeak = (channel === 1 && region === 2) || age >= 80 || /\bwater\b/.test(text);
    const prediction = random() < (isWeak ? 0.5 : 0.1) ? (gold + 1) % 4 : gold;
    const sent = new Date(Date.UTC(2024, 0, 1 + getRandomInteger(365))).toISOString().slice(0, 10);
    const metadata = [
      `c${channel}`,
      `r${region}`,
      `u${getRandomInteger(5000)}`,
      age,
      Math.exp(8 * random()).toFixed(2),
      sent,
    ];
    yield [`e${row}`, `"${text}"`, ...metadata, `l${gold}`, `l${prediction}`].join(",");
  }
}

/** The best time of a first call on a freshly loaded experiment, in milliseconds. */
async function timeFirstCall(file: string, call: (engine: Engine) => Promise<unknown>): Promise<number> {
  const times = [];
  for (let run = 0; run < 3; run++) {
    const engine = new Engine({ assets: dirname(cliPath) });
    assert.equal((await engine.load([file])).diagnostic, undefined);
    times.push(await timeCall(() => call(engine), 1));
    await engine.close();
  }
  return Math.min(...times);
}

export async function benchmarkSlices(): Promise<void> {
  for (const rows of [10_000, 1_000_000]) {
    const file = await getOrCreateCachedPath(`tickets-${rows}.csv`, (path) =>
      writeLines(path, generateTicketLines(rows)),
    );
    const name = `slices, ${rows.toLocaleString("en")} examples with text and 6 columns`;
    const search = await timeFirstCall(file, (engine) => engine.sendRequest("slices", {}, undefined));
    reportMeasurement({ name, value: search / 1000, unit: "s", maxValue: 3 });

    const command = timeOffdiag(["slices", file, "--json"], { runs: 2 });
    const queries = JSON.parse(command.stdout).slices.map(({ query }: { query: string }) => query);
    assert.deepEqual(queries.sort(), ["age >= 80", "channel = c1 AND region = r2", "word(water)"]);
    reportMeasurement({ name: `${name}: the whole command`, value: command.seconds, unit: "s" });
    reportMeasurement({ name: `${name}: peak memory`, value: command.megabytes, unit: "MB" });
  }
}

export async function benchmarkSuspects(): Promise<void> {
  for (const rows of [10_000, 1_000_000]) {
    const file = await createClassificationFile({ rows, labels: 20 });
    const peer = JSON.parse(timePeer("suspects.py", [file], { packages: ["cleanlab"], runs: 1 }).stdout);
    const suspects = JSON.parse(timeOffdiag(["suspects", file, "--json"], { runs: 1 }).stdout).suspects;
    const flagged = suspects.filter(({ confident }: any) => confident).map(({ id }: any) => id);
    assert.deepEqual(flagged.sort(), peer.flagged.sort());
    reportMeasurement({
      name: `suspects, ${rows.toLocaleString("en")} × 20: found and ranked`,
      value: await timeFirstCall(file, (engine) => engine.sendRequest("likelySuspects", {}, { start: 0, count: 0 })),
      unit: "ms",
      peer: { name: "cleanlab", value: 1000 * peer.seconds, minSpeedup: 5 },
    });
  }
}
