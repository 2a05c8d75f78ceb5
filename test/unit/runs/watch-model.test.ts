// Model-based: after any sequence of steps, the watch loop must agree with a direct diff of the last two finished results.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createSeededRandom, shuffleInPlace } from "../../../src/core/statistics/random.ts";
import { moveNotes } from "../../../src/workspace/notes-rename.ts";
import { WatchHarness } from "./watch-harness.ts";

const COUNT = 30;
/** Below the idle timeout even in sum, since a nearly complete result is rightly taken as finished after that. */
const PAUSES_MS = [3000, 10_000, 67_000];
const MAX_PAUSED_MS = 200_000;

const layoutArbitrary = fc.record({
  isOneFile: fc.boolean(),
  hasIds: fc.boolean(),
  isRegression: fc.boolean(),
  windowCount: fc.constantFrom(1, 1, 2),
});
type Layout = typeof layoutArbitrary extends fc.Arbitrary<infer Value> ? Value : never;

const seedArbitrary = fc.integer({ min: 1, max: 1000 });
const stepArbitrary = fc.oneof(
  fc.tuple(fc.constant("startJob"), seedArbitrary),
  fc.tuple(fc.constant("writeResult"), seedArbitrary),
  fc.tuple(fc.constantFrom("appendRows", "pause", "reorderRows", "addNote", "changeSetting"), seedArbitrary),
  fc.tuple(fc.constantFrom("finishJob", "rewriteUnchanged", "rename", "reopen", "appendRows"), seedArbitrary),
);

/** A project on disk, and its expected state. A result is each example's error, from 0 to 3. */
class Project {
  readonly harness = new WatchHarness();
  private order = [...Array(COUNT).keys()];
  private readonly results: number[][] = [];
  private job?: { errors: number[]; rowCount: number };
  private pausedMs = 0;
  private renameCount = 0;
  private experimentName?: string;
  private readonly settings: Record<string, unknown> = {};
  private readonly notedExamples = new Set<number>();
  private readonly layout: Layout;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  private get dataNames() {
    return this.layout.isOneFile ? ["m.csv"] : ["gold.csv", "m.csv"];
  }

  private get latest() {
    return this.results[this.results.length - 1];
  }

  private formatFile(name: string, errors: number[], rowCount = COUNT) {
    const { isOneFile, hasIds, isRegression } = this.layout;
    const getValue = (example: number, error: number) =>
      isRegression ? 10.5 * example + 0.125 + error : "abcd"[(example + error) % 4];
    const columns = Object.entries({
      id: hasIds && ((example: number) => `e${example}`),
      serial: !hasIds && isOneFile && ((example: number) => `s${example}`),
      text: (isOneFile || name === "gold.csv") && ((example: number) => `the text of example ${example}`),
      gold: (isOneFile || name === "gold.csv") && ((example: number) => getValue(example, 0)),
      prediction: name === "m.csv" && ((example: number) => getValue(example, errors[example])),
    }).filter((column): column is [string, (example: number) => string] => Boolean(column[1]));
    const lines = this.order.slice(0, rowCount).map((example) => columns.map(([, getCell]) => getCell(example)));
    return [columns.map(([column]) => column), ...lines].map((cells) => `${cells}\n`).join("");
  }

  private async writeFile(name: string, errors: number[], rowCount?: number) {
    this.pausedMs = 0;
    await this.harness.write({ [name]: this.formatFile(name, errors, rowCount) });
  }

  async create() {
    if (!this.layout.isOneFile) await this.writeFile("gold.csv", []);
    await this.writeResult(0);
    if (this.layout.isRegression) await this.changeSetting(0);
    else await this.reopen();
  }

  async startJob(seed: number) {
    // Few distinct results, so that some are repeated.
    const random = createSeededRandom(1 + (seed % 5));
    const errors = Array.from({ length: COUNT }, () => Math.max(0, Math.floor(random() * 12) - 8));
    this.job = { errors, rowCount: 0 };
    if (seed > 0) await this.appendRows(seed % (COUNT - 9));
  }

  async appendRows(seed: number) {
    if (!this.job) return;
    const { errors } = this.job;
    this.job.rowCount = Math.min(COUNT, this.job.rowCount + 8 + (seed % 20));
    await this.writeFile("m.csv", errors, this.job.rowCount);
    if (this.job.rowCount < COUNT) return;
    if (String(errors) !== String(this.latest)) this.results.push(errors);
    this.job = undefined;
  }

  async finishJob() {
    if (this.job) this.job.rowCount = COUNT;
    await this.appendRows(0);
  }

  async writeResult(seed: number) {
    await this.startJob(0);
    if (seed > 0 && this.job)
      this.job.errors = shuffleInPlace(Uint32Array.from(this.job.errors), createSeededRandom(seed)).values().toArray();
    await this.finishJob();
  }

  async rewriteUnchanged() {
    if (!this.job) for (const name of this.dataNames) await this.writeFile(name, this.latest);
  }

  async pause(seed: number) {
    const durationMs = PAUSES_MS[seed % PAUSES_MS.length];
    this.pausedMs += durationMs;
    if (this.pausedMs < MAX_PAUSED_MS) await this.harness.advance(durationMs);
  }

  async reorderRows(seed: number) {
    await this.finishJob();
    this.order = [...shuffleInPlace(Uint32Array.from(this.order), createSeededRandom(seed))];
    for (const name of seed % 2 ? this.dataNames : this.dataNames.toReversed()) {
      await this.writeFile(name, this.latest);
      await this.pause(seed);
    }
  }

  /** The first change creates the experiment file, as saving a view does. */
  async changeSetting(seed: number) {
    const { isOneFile, hasIds, isRegression } = this.layout;
    if (isRegression) Object.assign(this.settings, { task: "regression", tolerance: 0.5 + (seed % 3) });
    if (isOneFile && !hasIds) this.settings.columns = seed % 2 ? { id: "serial" } : undefined;
    this.settings.views = { [`view ${seed}`]: {} };
    const isNew = this.experimentName === undefined;
    this.experimentName ??= `${isOneFile ? "m" : "gold"}.offdiag.json`;
    const models = isOneFile ? undefined : { m: "m.csv" };
    await this.harness.write({ [this.experimentName]: { examples: this.dataNames[0], models, ...this.settings } });
    if (isNew) await this.reopen();
  }

  async rename(seed: number) {
    const suffix = ++this.renameCount;
    if (this.experimentName && seed % 2) {
      const newName = `renamed-${suffix}.offdiag.json`;
      await moveNotes(...(await this.harness.rename(this.experimentName, newName)));
      this.experimentName = newName;
    } else await moveNotes(...(await this.harness.rename(".", `../project-${suffix}`)));
    await this.reopen();
  }

  async reopen() {
    await this.harness.open(this.experimentName ? [this.experimentName] : this.dataNames, this.layout.windowCount);
  }

  private async listExamples(focus?: string): Promise<{ id: string; example: number }[]> {
    const { examples } = await this.harness.sendRequest("examples", { focus, start: 0, count: COUNT });
    return examples.map(({ id, text }: any) => ({ id, example: Number(/\d+/.exec(text)) }));
  }

  async addNote(seed: number) {
    if (this.harness.experiment.status.diagnostic) return;
    const examples = await this.listExamples();
    const { id, example } = examples[seed % examples.length];
    await this.harness.sendRequest("saveNote", { id, addTags: [`tag${example}`] });
    this.notedExamples.add(example);
  }

  async check() {
    await this.finishJob();
    await this.harness.advance(1000);
    const tolerance = (this.settings.tolerance as number | undefined) ?? 0;
    const [before, after] = [this.results.at(-2), this.latest];
    const listChanged = (from: number[], to: number[]) =>
      [...to.keys()].filter((example) => from[example] > tolerance && to[example] <= tolerance);
    const listSorted = async (focus: string) =>
      (await this.listExamples(focus)).map(({ example }) => example).sort((first, second) => first - second);

    assert.equal(await this.harness.countRuns(), this.results.length);
    if (before) {
      const [fixed, broken] = [listChanged(before, after), listChanged(after, before)];
      assert.match(
        this.harness.changeLine ?? "",
        new RegExp(`· ${fixed.length} fixed · ${broken.length} broken( · p.*)?$`),
      );
      assert.deepEqual([await listSorted("fixed"), await listSorted("broken")], [fixed, broken]);
    } else assert.equal(this.harness.changeLine, undefined);
    for (const example of this.notedExamples) assert.deepEqual(await listSorted(`tag = tag${example}`), [example]);
  }
}

describe("The watch loop, on any sequence of steps", () => {
  it("ends with the direct diff of the last two finished results, and every note on its own example", async () => {
    const stepsArbitrary = fc.array(stepArbitrary, { minLength: 4, maxLength: 16, size: "max" });
    const property = fc.asyncProperty(layoutArbitrary, stepsArbitrary, async (layout, steps) => {
      const project = new Project(layout);
      try {
        await project.create();
        for (const [step, seed] of steps) await project[step](seed);
        await project.check();
      } finally {
        await project.harness.close();
      }
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 40),
      endOnFailure: true,
    });
  }).timeout(600_000);
});
