import assert from "node:assert/strict";
import { zstdCompressSync } from "node:zlib";
import { readFixture } from "./fixtures/read-fixture.ts";
import { readCells, results } from "./read-table.ts";

describe("a Delta table", () => {
  const getCommitPath = (version: number) => `delta/_delta_log/${String(version).padStart(20, "0")}.json`;
  const omitFiles = (pattern: RegExp) =>
    Object.fromEntries(Object.entries(readFixture("delta.zip")).filter(([path]) => !pattern.test(path)));
  const expected = { ...results, region: ["a b", "a b", null, null] };

  it("has the rows of its latest version, from commits or from a checkpoint", async () => {
    assert.deepEqual(await readCells(readFixture("delta.zip"), "delta"), expected);
    assert.deepEqual(await readCells(omitFiles(/checkpoint/), "delta"), expected);
    assert.deepEqual(await readCells(omitFiles(/0[01]\.json/), "delta"), expected);
  });

  it("is rejected if a commit or a data file is missing", async () => {
    await assert.rejects(readCells(omitFiles(/checkpoint|01\.json/), "delta"), /_delta_log is incomplete/);
    await assert.rejects(readCells(omitFiles(/HIVE_DEFAULT/), "delta"), /_delta_log lists .*not in the directory/);
  });

  it("is rejected if its files do not hold its rows as they are", async () => {
    const actions = {
      "deletion vectors": { add: { path: "part-0.parquet", deletionVector: { cardinality: 1 } } },
      "column mapping": { metaData: { configuration: { "delta.columnMapping.mode": "name" } } },
    };
    for (const [feature, action] of Object.entries(actions))
      await assert.rejects(readCells({ ...readFixture("delta.zip"), [getCommitPath(3)]: action }, "delta"), {
        message: new RegExp(`_delta_log uses ${feature}`),
      });
  });
});

describe("a directory from save_to_disk", () => {
  const files = readFixture("dataset.zip");

  it("is its shards in order, without the caches beside them", async () => {
    const cache = files["dataset/train/data-00000-of-00001.arrow"];
    assert.deepEqual(await readCells({ ...files, "dataset/test/cache-1.arrow": cache }, "dataset/test"), results);
  });

  it("is rejected with the names of its splits, unless it has only one", async () => {
    await assert.rejects(readCells(files, "dataset"), /splits "train", "test".*"dataset\/test"/);
    const oneSplit = { ...files, "dataset/dataset_dict.json": { splits: ["test"] } };
    assert.deepEqual(await readCells(oneSplit, "dataset"), results);
  });

  it("is rejected if a shard is missing", async () => {
    const { "dataset/test/data-00001-of-00002.arrow": _, ...rest } = files;
    await assert.rejects(readCells(rest, "dataset/test"), /state\.json: it needs "data-00001-of-00002\.arrow"/);
  });
});

describe("a directory from Spark", () => {
  it("has no rows in names that start with _ or a dot, except for a partition", async () => {
    const files = {
      "out/_fold=1/part-0.json.zst": zstdCompressSync('{"label": "a"}\n{"label": "b"}\n'),
      "out/_spark_metadata/0": "v1",
      "out/_SUCCESS": "",
      "out/._SUCCESS.crc": "crc",
    };
    assert.deepEqual(await readCells(files, "out"), { label: ["a", "b"], _fold: ["1", "1"] });
  });
});
