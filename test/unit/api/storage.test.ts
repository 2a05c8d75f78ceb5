import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { gunzipSync } from "node:zlib";
import { createTempDirectory, openExperiment, writeFiles } from "../support.ts";
import { filesByTask } from "./fixtures.ts";
import { assertSnapshot, listKeyPaths } from "./key-snapshot.ts";

function readFiles(directory: string, suffix: string): Buffer[] {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(suffix))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
}

function parseLines(bytes: Buffer): unknown[] {
  return String(bytes)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

describe("The stored keys", () => {
  it("of the run history match their snapshot", async () => {
    const storage = createTempDirectory({});
    for (const task of ["classification", "regression", "spans"]) {
      const files = filesByTask[task];
      const { sendRequest, directory, reload } = await openExperiment(files, undefined, {
        storage: join(storage, task),
      });
      await sendRequest("recordRun", { commit: "abc1234" });
      await sendRequest("pinRun", { id: JSON.parse(String(readFiles(join(storage, task), ".run.json")[0])).id });
      // Renaming a model and removing another adds `formerNames` and `original`.
      writeFiles(directory, { "e.offdiag.json": { ...(files["e.offdiag.json"] as object), models: { c: "a.jsonl" } } });
      await reload();
      await sendRequest("recordRun", {});
    }
    const partial = await openExperiment(
      { "gold.csv": "id,gold\n1,a\n2,b\n3,a\n4,b\n", "m.csv": "id,prediction\n1,a\n2,b\n3,a\n4,a\n" },
      undefined,
      { storage: join(storage, "partial") },
    );
    await partial.sendRequest("recordRun", {});
    writeFiles(partial.directory, { "m.csv": "id,prediction\n1,b\n" });
    await partial.reload();
    await partial.sendRequest("recordRun", {});

    const listJsonKeys = (suffix: string) => listKeyPaths(...readFiles(storage, suffix).flatMap(parseLines));
    const headers = readFiles(storage, ".outcomes.gz").map((bytes) => String(gunzipSync(bytes)).split("\n")[0]);
    assertSnapshot("run-history", {
      "ID.run.json": listJsonKeys(".run.json"),
      "ID.HASH.outcomes.gz": listKeyPaths(...headers.map((header) => JSON.parse(header))),
      "baseline.json": listJsonKeys("baseline.json"),
      "partial.json": listJsonKeys("partial.json"),
    });
  }).timeout(120_000);

  it("of notes and exported examples match their snapshot", async () => {
    const { sendRequest, directory } = await openExperiment(filesByTask.classification);
    await sendRequest("saveNote", { id: "e0", label: "pos", addTags: ["irony"], note: "See the second sentence." });
    for (const format of ["csv", "jsonl"])
      await sendRequest(
        "exportExamples",
        { file: join(directory, `export.${format}`), format },
        { filter: "gold = neg" },
      );
    const [header, ...notes] = parseLines(
      readFileSync(
        join(
          directory,
          readdirSync(directory).find((name) => name.includes("notes")),
        ),
      ),
    );
    assertSnapshot("notes-and-exports", {
      "notes header": listKeyPaths(header),
      note: listKeyPaths(...notes),
      "JSON Lines export": listKeyPaths(...parseLines(readFileSync(join(directory, "export.jsonl")))),
      "CSV export": [readFileSync(join(directory, "export.csv"), "utf8").split("\n")[0].trim()],
    });
  });

  it("of a cached topic model match their snapshot", async () => {
    const storage = createTempDirectory({});
    const { sendRequest } = await openExperiment(filesByTask.topics, undefined, { storage });
    await sendRequest("topics", {});
    assertSnapshot("topic-cache", {
      "topics/HASH": listKeyPaths(...readFiles(storage, "").map((bytes) => deserialize(bytes))),
    });
  });
});
