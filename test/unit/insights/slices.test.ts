import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createExampleLossModel } from "../../../src/analyses/slices/loss-model.ts";
import { computeFisherLogP, computeLogPermutationBound } from "../../../src/analyses/slices/p-values.ts";
import { findSlices } from "../../../src/analyses/slices/search.ts";
import { indexTexts } from "../../../src/analyses/slices/text-index.ts";
import { createSetField } from "../../../src/core/query/field.ts";
import { createSeededRandom, shuffleInPlace } from "../../../src/core/statistics/random.ts";
import { packTexts } from "../../../src/data/tables/text-store.ts";
import { assertClose, openExperiment } from "../support.ts";

/** Tickets with random metadata and words, each wrong with the probability that `risk` returns. */
function createTickets(
  risk: (ticket: any) => number,
  count = 2000,
  extra: (random: () => number) => object = () => ({}),
) {
  const random = createSeededRandom(7);
  const pickRandom = (values: string[]) => values[Math.floor(random() * values.length)];
  return Array.from({ length: count }, (_, row) => {
    const words = Array.from({ length: 3 + random() * 20 }, () => `w${Math.floor(random() ** 2 * 300)}`);
    const ticket = {
      id: `t${row}`,
      text: words.join(" ") + (random() < 0.05 ? " Refund!" : ""),
      channel: pickRandom(["mail", "chat", "phone call", "web"]),
      region: pickRandom(["north", "south", "east"]),
      age: 18 + Math.floor(random() * 70),
      gold: pickRandom(["a", "b"]),
      ...extra(random),
    };
    return { ...ticket, prediction: random() < risk(ticket) ? { a: "b", b: "a" }[ticket.gold] : ticket.gold };
  });
}

/** The slices' queries, after checking that each selects exactly its slice. */
async function getQueries(files: any, scope: object = {}) {
  const { sendRequest } = await openExperiment(Array.isArray(files) ? { "m.jsonl": files } : files);
  const { slices } = await sendRequest("slices", undefined, scope);
  for (const { query, examples, errors } of slices) {
    assert.equal(await sendRequest("count", { query }, scope), examples, query);
    assert.equal(await sendRequest("count", { query: `${query} AND m.wrong` }, scope), errors, query);
  }
  return slices.map(({ query }: any) => query);
}

const weakWhere = (test: (ticket: any) => boolean) => (ticket: any) => (test(ticket) ? 0.8 : 0.1);

describe("Weak slices", () => {
  const planted: [string, (ticket: any) => boolean][] = [
    ['channel = "phone call"', ({ channel }) => channel === "phone call"],
    ["channel = chat AND region = east", ({ channel, region }) => channel === "chat" && region === "east"],
    ["age >= 60", ({ age }) => age >= 60],
    ["age >= 40 AND age < 50", ({ age }) => age >= 40 && age < 50],
    ["region = north AND age < 40", ({ age, region }) => age < 40 && region === "north"],
    ["length >= 70", ({ text }) => text.length >= 70],
    ["word(refund)", ({ text }) => text.includes("Refund")],
  ];
  for (const [query, test] of planted) {
    it(`finds ${query}, and no near-duplicate of it`, async () => {
      assert.deepEqual(await getQueries(createTickets(weakWhere(test))), [query]);
    });
  }

  it("finds two causes, but not their overlap", async () => {
    const data = createTickets(
      ({ channel, text }) => 0.05 + 0.4 * +(channel === "web") + 0.5 * +text.includes("Refund"),
    );
    assert.deepEqual(await getQueries(data), ["channel = web", "word(refund)"]);
  });

  it("finds a much weaker part of a weak slice", async () => {
    const data = createTickets(
      ({ channel, tier }) => (channel !== "web" ? 0.05 : tier === "free" ? 1 : 0.4),
      4000,
      (random) => ({
        tier: random() < 0.15 ? "free" : "paid",
      }),
    );
    assert.deepEqual(await getQueries(data), ["channel = web", "channel = web AND tier = free"]);
  });

  it("cuts by dates, missing values and the members of lists", async () => {
    const data = createTickets(
      weakWhere(({ sent, owner, flags }) => sent >= "2024-03-08" || owner === null || flags.includes("urgent")),
      4000,
      (random) => ({
        sent: `2024-03-0${1 + Math.floor(random() * 8)}`,
        owner: random() < 0.05 ? null : "someone",
        flags: random() < 0.08 ? ["new", "urgent"] : ["new"],
      }),
    );
    assert.deepEqual(await getQueries(data), ["sent >= 2024-03-08", "flags = urgent", 'owner = "(missing)"']);
  });

  it("cuts by features", async () => {
    const data = createTickets(weakWhere(({ id }) => id.endsWith("7")));
    const files = {
      "e.offdiag.json": { examples: "m.jsonl", models: { m: { predictions: "m.jsonl", features: "f.jsonl" } } },
      "m.jsonl": data,
      "f.jsonl": data.map(({ id }) => ({ id, features: { last: id.at(-1) } })),
    };
    assert.deepEqual(await getQueries(files), ['has("last=7")']);
  });

  it("cuts by topics that are already known", async () => {
    const isBilling = ({ id }: any) => id.endsWith("7");
    const data = createTickets(weakWhere(isBilling));
    const files = {
      "e.offdiag.json": { examples: "m.jsonl", topics: { theta: "theta.csv", phi: "phi.csv" } },
      "m.jsonl": data,
      "theta.csv": `id,billing,other\n${data.map((each) => `${each.id},${isBilling(each) ? "0.9,0.1" : "0.2,0.8"}\n`).join("")}`,
      "phi.csv": "word,billing,other\nw1,0.7,0.2\nw2,0.3,0.8\n",
    };
    assert.deepEqual(await getQueries(files), ["topic = billing"]);
  });

  it("works for a task with no labels", async () => {
    const data = createTickets(() => 0).map((ticket, row) => ({
      ...ticket,
      gold: row + 0.5,
      prediction: row + (ticket.channel === "web" ? 5000.25 : 0.5 + (row % 7) / 10),
    }));
    assert.equal((await getQueries(data))[0], "channel = web");
  });

  it("follows the filter, and counts examples with no gold as its query does", async () => {
    const data = createTickets(weakWhere(({ channel }) => channel === "web")).map((ticket, row) =>
      row % 9 ? ticket : { ...ticket, gold: null },
    );
    assert.deepEqual(await getQueries(data, { filter: "region = east" }), ["channel = web"]);
  });

  it("leaves out columns that record what the model did", async () => {
    const data = createTickets(() => 0.2).map((ticket) => ({
      ...ticket,
      is_correct: ticket.gold === ticket.prediction,
    }));
    assert.deepEqual(await getQueries(data), []);
  });

  it("lets a column named length keep its meaning", async () => {
    const data = createTickets(
      weakWhere(({ length }) => length === 3),
      2000,
      (random) => ({ length: Math.floor(random() * 5) }),
    );
    assert.deepEqual(await getQueries(data), ["length = 3"]);
  });

  it("reports a finding for at most 10 of 100 shuffles of the outcomes", () => {
    const data = createTickets(
      weakWhere(({ channel }) => channel === "web"),
      1000,
    );
    const { words, lengths } = indexTexts(packTexts(data.map(({ text }) => text)), () => {});
    const category = (name: "channel" | "region") => {
      const { codes, values } = createSetField(data.length, (row) => [data[row][name]]);
      return { name, field: { kind: "category" as const, codes, values } };
    };
    const columns = [
      category("channel"),
      category("region"),
      { name: "age", field: { kind: "number" as const, numbers: Float64Array.from(data, ({ age }) => age) } },
      { name: "length", field: { kind: "number" as const, numbers: lengths } },
    ];
    const states = Uint8Array.from(data, ({ gold, prediction }) => +(gold === prediction));
    const findsSlices = (outcomeCodes: Uint8Array) =>
      findSlices({ states: outcomeCodes, columns, words }, () => {}).slices.length > 0;
    assert.ok(findsSlices(states));
    const falsePositiveCount = Array.from({ length: 100 }, (_, seed) =>
      findsSlices(shuffleInPlace(states.slice(), createSeededRandom(seed))),
    );
    assert.ok(falsePositiveCount.filter(Boolean).length <= 10, `${falsePositiveCount.filter(Boolean).length} of 100`);
  });
});

describe("Weak slices of a task with units", () => {
  /** Documents of 1 to 60 units, of which a few are entirely wrong and the rest each have a different error rate. */
  function createSearch(seed: number, risk: (genre: number) => number, count = 400) {
    const random = createSeededRandom(seed);
    const all = Uint32Array.from({ length: count }, () => 1 + 60 * random() ** 2);
    const codes = Int32Array.from(all, (_, row) => row % 4);
    const wrong = all.map((size, row) => {
      const errorProbability = random() < 0.02 ? 1 : 2 * random() * risk(codes[row]);
      return Array.from({ length: size }, random).filter((draw) => draw < errorProbability).length;
    });
    // Long documents have more of the words.
    const words = createSetField(count, (row) =>
      Array.from({ length: all[row] }, () => `w${Math.floor(300 * random())}`),
    );
    const columns = [
      { name: "genre", field: { kind: "category" as const, codes, values: ["news", "mail", "verse", "talk"] } },
      { name: "length", field: { kind: "number" as const, numbers: Float64Array.from(all) } },
    ];
    const states = Uint8Array.from(wrong, (errors) => +(errors === 0));
    return { states, units: { all, wrong }, columns, words };
  }
  const getSlices = (searchInput: any) => findSlices(searchInput, () => {}).slices;

  it("finds the genre whose units go wrong, where whole examples show only that long ones do", () => {
    const searchInput = createSearch(1, (genre) => (genre === 2 ? 0.4 : 0.2));
    assert.deepEqual(
      getSlices(searchInput).map(({ query }) => query),
      ["genre = verse"],
    );
    assert.match(getSlices({ ...searchInput, units: undefined })[0].query, /^length >=/);
  });

  it("counts a task's right and wrong units, though every example has an error", async () => {
    const data = createTickets(() => 0, 200).map((ticket) => ({
      ...ticket,
      gold: ["a", "b", "c", "d"],
      prediction: ticket.channel === "web" ? ["a"] : ["a", "b", "c"],
    }));
    const { errors, units, slices } = await (await openExperiment({ "m.jsonl": data })).sendRequest("slices");
    assert.deepEqual([errors, units], [200, 800]);
    assert.deepEqual(
      slices.map(({ query, rate }: any) => [query, rate]),
      [["channel = web", 0.75]],
    );
  });

  it("reports a finding for at most 10 of 100 data sets whose errors depend on nothing", () => {
    const falsePositiveCount = Array.from(
      { length: 100 },
      (_, seed) => getSlices(createSearch(seed, () => 0.2, 200)).length > 0,
    );
    assert.ok(falsePositiveCount.filter(Boolean).length <= 10, `${falsePositiveCount.filter(Boolean).length} of 100`);
  });

  it("never gives a p below that of drawing every part in turn", async () => {
    const losses = fc.array(fc.nat(100), { minLength: 4, maxLength: 10 });
    const property = fc.property(losses, fc.integer({ min: 1, max: 3 }), (all, size) => {
      const computeSums = (from: number, left: number): number[] =>
        left === 0
          ? [0]
          : all.slice(from).flatMap((loss, at) => computeSums(from + at + 1, left - 1).map((s) => s + loss));
      const sums = computeSums(0, size);
      const population = { scored: all.length, loss: all.reduce((first, second) => first + second) };
      const distribution = all.map((loss) => ({
        deviation: loss - population.loss / all.length,
        fraction: 1 / all.length,
      }));
      const exact = sums.filter((sum) => sum >= sums[0]).length / sums.length;
      assert.ok(
        Math.exp(computeLogPermutationBound({ scored: size, loss: sums[0] }, population, distribution)) >= exact - 1e-9,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("gives the ten worst of twenty documents their exact p", () => {
    const distribution = Array.from({ length: 20 }, (_, loss) => ({ deviation: loss - 9.5, fraction: 1 / 20 }));
    const logP = computeLogPermutationBound({ scored: 10, loss: 145 }, { scored: 20, loss: 190 }, distribution);
    assertClose(Math.exp(-logP), 184_756, 500);
  });
});

describe("The length of a text", () => {
  it("is its number of code points", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."abA'’ -ßẞσςΣİıiIK\u212A中e\u0301𝐀😀1"), maxLength: 12 });
    const property = fc.property(fc.array(text, { minLength: 1, maxLength: 12 }), (texts) => {
      const { lengths } = indexTexts(packTexts(texts), () => {});
      assert.deepEqual(
        [...lengths],
        texts.map((each) => [...each].length),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe("Fisher's test", () => {
  it("gives the lady tasting tea 1 in 70, and 17 in 70 with one mistake", () => {
    assertClose(Math.exp(computeFisherLogP({ scored: 4, loss: 4 }, { scored: 8, loss: 4 })), 1 / 70);
    assertClose(Math.exp(computeFisherLogP({ scored: 4, loss: 3 }, { scored: 8, loss: 4 })), 17 / 70);
  });

  it("still orders slices whose p is too small for a double", () => {
    const population = { scored: 1e6, loss: 1e5 };
    const [weak, weaker] = [5000, 5001].map((errors) =>
      computeFisherLogP({ scored: 10_000, loss: errors }, population),
    );
    assert.ok(Number.isFinite(weaker) && weaker < weak && weak < -1000);
  });

  it("is never skipped for a much weaker slice that would pass it", async () => {
    const { computeLogP } = createExampleLossModel(new Uint8Array());
    const cell = fc.nat(60);
    const property = fc.property(cell, cell, cell, cell, (errors, right, otherErrors, otherRight) => {
      fc.pre(errors * otherRight > 1.2 * right * otherErrors);
      const sliceSums = { scored: errors + right, loss: errors };
      const population = { scored: sliceSums.scored + otherErrors + otherRight, loss: errors + otherErrors };
      const logP = computeFisherLogP(sliceSums, population);
      if (logP <= Math.log(0.05)) assert.equal(computeLogP(sliceSums, population, logP), logP);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
