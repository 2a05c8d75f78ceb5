// The tools for coding agents. Each maps the engine's responses to its declared result, key by key.
import type * as Api from "../api/agent-tools.ts";
import { InputError } from "../core/errors.ts";
import { describeChange, describeProgress } from "../core/metrics/baseline-change.ts";
import { createErrorsQuery, joinWithAnd } from "../core/query/build.ts";
import type { Scope } from "../core/view-state.ts";
import { toLineJson } from "../engine/json.ts";
import type { CallInput, CallName, CallResponse, Summary } from "../engine/protocol.ts";
import { toPortablePath } from "../paths.ts";

// Every result goes into a language model's context, so lists and texts are truncated.
export const MAX_ITEM_COUNT = 25;
const MAX_TEXT_LENGTH = 300;
const MAX_RESULT_LENGTH = 12_000;

/** A loaded experiment. */
export interface ToolTarget {
  summary: Summary;
  /** Paths in results are relative to this. */
  directory: string;
  sendRequest<Name extends CallName>(name: Name, scope: Scope, input: CallInput<Name>): Promise<CallResponse<Name>>;
}

type ResolvedInput = Api.ToolInput & { model: string };
type Tools = { [Name in Api.ToolName]: (target: ToolTarget, input: ResolvedInput) => Promise<Api.ToolResults[Name]> };

function selectLargest<Item>(items: Iterable<Item>, getSize: (item: Item) => number): Item[] {
  return [...items].sort((first, second) => getSize(second) - getSize(first)).slice(0, MAX_ITEM_COUNT);
}

async function listExamples({ sendRequest }: ToolTarget, scope: Scope, limit = 10): Promise<Api.ExamplesResult> {
  const page = await sendRequest("examples", scope, { start: 0, count: Math.max(1, Math.min(limit, MAX_ITEM_COUNT)) });
  return {
    total: page.total,
    examples: page.examples.map(
      (example): Api.ExampleJson => ({
        id: example.id,
        gold: example.gold,
        prediction: example.prediction,
        score: example.score,
        text: example.text,
      }),
    ),
  };
}

const tools: Tools = {
  async offdiag_summary({ sendRequest, summary }, { model, query }) {
    const report = await sendRequest("report", { model, filter: query }, undefined);
    const { labels = {}, confusion = {} } = report.models[model];
    const confusions = Object.entries(confusion).flatMap(([gold, row]) =>
      Object.entries(row).flatMap(([predicted, count]): Api.ConfusionJson[] =>
        gold === predicted ? [] : [{ gold, predicted, count }],
      ),
    );
    const models = Object.entries(report.models).slice(0, 10);
    return {
      task: report.task,
      examples: report.examples,
      columns: summary.metadata.slice(0, MAX_ITEM_COUNT).map(({ name }) => name),
      warnings: report.warnings.slice(0, 5),
      metrics: Object.fromEntries(models.map(([name, { metrics }]) => [name, metrics])),
      coverage: Object.fromEntries(
        models.flatMap(([name, { coverage }]) => (Object.keys(coverage).length > 0 ? [[name, coverage]] : [])),
      ),
      model,
      topConfusions: selectLargest(confusions, ({ count }) => count).slice(0, 10),
      weakestLabels: selectLargest(Object.entries(labels), ([, { f1 }]) => -(f1 ?? 0))
        .slice(0, 10)
        .map(([label, { f1, support }]): Api.WeakLabelJson => ({ label, f1, support })),
    };
  },

  offdiag_examples: (target, { model, query, limit }) =>
    listExamples(target, { model, filter: query ?? createErrorsQuery(model) }, limit),

  async offdiag_explain({ sendRequest, directory }, { model, id = "", label }) {
    const example = await sendRequest("example", { model }, { id });
    const [explanation, sites] = await Promise.all([
      sendRequest("contributions", { model }, { id, label }),
      sendRequest("featureSites", { model }, { row: example.row }),
    ]);
    const locations = new Map(
      sites.map(([name, [site]]) => [name, site && `${toPortablePath(directory, site.file)}:${site.line}`]),
    );
    return {
      id,
      gold: example.gold,
      prediction: example.prediction,
      text: example.text,
      label: explanation.label,
      score: explanation.score,
      features: selectLargest(Object.entries(explanation.contributions), ([, value]) => Math.abs(value)).map(
        ([name, contribution]): Api.FeatureJson => ({ name, contribution, line: locations.get(name) }),
      ),
    };
  },

  async offdiag_blame({ sendRequest }, { model, query }) {
    const blame = await sendRequest("blame", { model, filter: query }, { features: false });
    return {
      unit: blame.unit,
      units: blame.units,
      errors: blame.errors,
      lineCount: blame.lines.length,
      worstLines: selectLargest(blame.lines, (line) => (line.diagnostic ? Number.MAX_VALUE : line.blame)).map(
        toLineJson,
      ),
    };
  },

  async offdiag_run_difference(target, { model, query, limit }) {
    await target.sendRequest("recordRun", { model }, {});
    const change = await target.sendRequest("runChange", { model, filter: query }, undefined);
    if (!change) {
      const progress = await target.sendRequest("runProgress", { model }, undefined);
      throw new InputError(
        progress
          ? `There is no earlier run, and this result is ${describeProgress(progress)}. Call this again once it has finished.`
          : "There is no earlier run yet. This result is now the baseline: edit, re-run the experiment, and call this again.",
      );
    }
    const [fixed, broken] = await Promise.all(
      ["fixed", "broken"].map((flag) => listExamples(target, { model, filter: joinWithAnd(query, flag) }, limit)),
    );
    const primary = change.metrics.at(0);
    return {
      summary: describeChange(change),
      baseline: new Date(change.baseline.time).toISOString(),
      metric: primary?.metric.key,
      p: primary?.p,
      test: primary?.test,
      fixed,
      broken,
    };
  },
};

export const toolNames = Object.keys(tools) as Api.ToolName[];

/** Returns the tool's result as JSON, with numbers rounded and long texts truncated. */
export async function runTool(name: Api.ToolName, target: ToolTarget, input: Api.ToolInput): Promise<string> {
  const { models } = target.summary;
  const match = models.find((model) => model.name.toLowerCase() === input.model?.toLowerCase());
  const result = await tools[name](target, { ...input, model: match?.name ?? input.model ?? models[0]?.name });
  const text = JSON.stringify(result, (_, value: unknown) => {
    if (typeof value === "number") return Number.isInteger(value) ? value : Number(value.toPrecision(4));
    return typeof value === "string" && value.length > MAX_TEXT_LENGTH ? `${value.slice(0, MAX_TEXT_LENGTH)}…` : value;
  });
  return text.length > MAX_RESULT_LENGTH ? `${text.slice(0, MAX_RESULT_LENGTH)}… (truncated: narrow the query)` : text;
}
