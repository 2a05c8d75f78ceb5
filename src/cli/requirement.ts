import { InvalidArgumentError } from "commander";
import { InputError } from "../core/errors.ts";
import type { Coverage, Metrics } from "../core/metrics/metric.ts";
import { formatPercent } from "../core/text/format.ts";

const comparators = {
  ">=": (value: number, bound: number) => value >= bound,
  "<=": (value: number, bound: number) => value <= bound,
  ">": (value: number, bound: number) => value > bound,
  "<": (value: number, bound: number) => value < bound,
};

export interface Requirement {
  metric: string;
  operator: keyof typeof comparators;
  bound: number;
}

export function parseRequirement(text: string): Requirement {
  const [, metric, operator, number, percent] = /^\s*(\w+)\s*([<>]=?)\s*([^\s%]+)\s*(%?)\s*$/.exec(text) ?? [];
  const bound = Number(number) / (percent ? 100 : 1);
  if (Number.isNaN(bound)) throw new InvalidArgumentError("Expected a metric, one of >= <= > <, and a number.");
  return { metric: metric.toLowerCase(), operator: operator as Requirement["operator"], bound };
}

/** Returns a message for each requirement that a model fails. A metric that is undefined or omits examples always fails. */
export function checkRequirements(
  requirements: readonly Requirement[],
  models: readonly [name: string, { metrics: Metrics; coverage: Coverage }][],
): string[] {
  const availableMetrics = new Set(models.flatMap(([, { metrics }]) => Object.keys(metrics)));
  return requirements.flatMap(({ metric, operator, bound }) => {
    if (!availableMetrics.has(metric))
      throw new InputError(`Unknown metric "${metric}" in --require. Metrics: ${[...availableMetrics].join(", ")}.`);
    return models.flatMap(([name, { metrics, coverage }]) => {
      const value = metrics[metric] ?? null;
      if (coverage[metric] !== undefined) {
        const percent = formatPercent(coverage[metric]);
        return `${name} has ${metric} ${value ?? "undefined"} on only ${percent}% of the examples, since the rest have no prediction or score, and needs ${operator} ${bound} on all of them`;
      }
      if (value !== null && comparators[operator](value, bound)) return [];
      return `${name} has ${metric} ${value ?? "undefined"}, and needs ${operator} ${bound}`;
    });
  });
}
