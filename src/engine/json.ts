// Maps the engine's responses to the public JSON, key by key, so that renaming an internal property changes no output.
import type * as Api from "../api/commands.ts";
import type { CallResponse } from "./protocol.ts";

type Line = CallResponse<"blame">["lines"][number];

function mapValues<From, To>(record: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}

function toRolesJson({ examples, models }: CallResponse<"report">["roles"]): Api.RolesJson {
  return {
    examples: {
      file: examples.file,
      columns: examples.columns,
      id: examples.id,
      text: examples.text,
      time: examples.time,
      gold: examples.gold,
    },
    models: mapValues(
      models,
      (model): Api.ModelRolesJson => ({
        file: model.file,
        columns: model.columns,
        id: model.id,
        prediction: model.prediction,
        scores: model.scores,
        scoresAre: model.scoresAre,
        joinedBy: model.joinedBy,
        joinedTo: model.joinedTo,
      }),
    ),
  };
}

export function toEvalJson(report: CallResponse<"report">): Api.EvalJson {
  return {
    task: report.task,
    examples: report.examples,
    roles: toRolesJson(report.roles),
    models: mapValues(
      report.models,
      (model): Api.ModelJson => ({
        metrics: model.metrics,
        missing: model.missing,
        coverage: model.coverage,
        labels: model.labels,
        confusion: model.confusion,
        tolerance: model.tolerance,
        unknown: model.unknown,
      }),
    ),
    comparisons: report.comparisons.map(
      (pair): Api.ComparisonJson => ({
        a: pair.a,
        b: pair.b,
        a_only: pair.a_only,
        b_only: pair.b_only,
        mcnemar_p: pair.mcnemar_p,
        metric: pair.metric,
        p: pair.p,
        test: pair.test,
      }),
    ),
    warnings: report.warnings,
  };
}

export function toExplainJson(explanation: CallResponse<"contributions">): Api.ExplainJson {
  return {
    label: explanation.label,
    score: explanation.score,
    contributions: explanation.contributions,
    intercept: explanation.intercept,
  };
}

function toLocationJson(location: NonNullable<CallResponse<"blame">["features"]>[string]): Api.LocationJson {
  const { file, cell, line, isCandidate } = location;
  return { file, ...(cell !== undefined && { cell: cell + 1 }), line, ...(isCandidate && { candidate: true }) };
}

export function toLineJson(line: Line): Api.LineJson {
  const finding = line.diagnostic;
  return {
    ...toLocationJson(line),
    pattern: line.pattern,
    fires: line.fires,
    errors: line.errors,
    lift: line.lift,
    blame: line.blame,
    misled: line.misled,
    fixes: line.fixes,
    breaks: line.breaks,
    silence: line.silence,
    problem: finding && {
      kind: finding.kind,
      message: finding.message,
      original: finding.original && toLocationJson(finding.original),
    },
  };
}

export function toBlameJson(blame: CallResponse<"blame">): Api.BlameJson {
  // There can be millions of features, so this avoids the arrays of `mapValues`. A feature may be named `__proto__`.
  const features: Api.BlameJson["features"] = Object.create(null);
  for (const name in blame.features) features[name] = toLocationJson(blame.features[name]);
  return {
    model: blame.model,
    unit: blame.unit,
    units: blame.units,
    errors: blame.errors,
    basis: blame.basis,
    reproduces: blame.reproduces,
    untraced: blame.untraced,
    lines: blame.lines.map(
      (line): Api.LineWithQueriesJson => ({
        ...toLineJson(line),
        address: line.address,
        queries: {
          fires: line.queries.fires,
          errors: line.queries.errors,
          misled: line.queries.misled,
          fixes: line.queries.fixes,
          breaks: line.queries.breaks,
        },
      }),
    ),
    features,
  };
}

export function toDiffJson(diff: CallResponse<"diff">): Api.DiffJson {
  const testSet = diff.test_set;
  return {
    models: mapValues(
      diff.models,
      (model): Api.ModelDiffJson => ({
        fixed: model.fixed,
        broken: model.broken,
        fixed_units: model.fixed_units,
        broken_units: model.broken_units,
        mcnemar_p: model.mcnemar_p,
        metric: model.metric,
        coverage: model.coverage,
        p: model.p,
        test: model.test,
      }),
    ),
    test_set: testSet && { added: testSet.added, removed: testSet.removed, relabelled: testSet.relabelled },
    warnings: diff.warnings,
  };
}

function toErrorCountsJson(
  counts: CallResponse<"slices"> | CallResponse<"slices">["slices"][number],
): Api.ErrorCountsJson {
  return {
    scored: counts.scored,
    errors: counts.errors,
    units: counts.units,
    wrong_units: counts.wrong_units,
    rate: counts.rate,
  };
}

export function toSlicesJson(result: CallResponse<"slices">): Api.SlicesJson {
  return {
    ...toErrorCountsJson(result),
    tried: result.tried,
    slices: result.slices.map(
      (slice): Api.SliceJson => ({
        query: slice.query,
        kind: slice.kind,
        examples: slice.examples,
        ...toErrorCountsJson(slice),
        p: slice.p,
        adjusted_p: slice.adjusted_p,
      }),
    ),
  };
}

export function toSuspectsJson(result: CallResponse<"suspects">): Api.SuspectsJson {
  return {
    likely: result.likely,
    suspects: result.suspects.map(
      (suspect): Api.SuspectJson => ({
        id: suspect.id,
        gold: suspect.gold,
        suggested: suspect.suggested,
        confident: suspect.confident,
        agreeing: suspect.agreeing,
      }),
    ),
  };
}

export function toTopicsJson(report: CallResponse<"topics">): Api.TopicsJson {
  return {
    topics: mapValues(
      report.topics,
      (topic): Api.TopicJson => ({
        coverage: topic.coverage,
        spread: topic.spread,
        rank: topic.rank,
        documents: topic.documents,
        errors: topic.errors,
        keywords: topic.keywords,
        segments: topic.segments.map(
          (segment): Api.SegmentJson => ({
            from: segment.from,
            to: segment.to,
            documents: segment.documents,
            keywords: segment.keywords,
          }),
        ),
      }),
    ),
    completeness: report.completeness,
    distinctiveness: report.distinctiveness,
    baseline: { completeness: report.baseline.completeness, distinctiveness: report.baseline.distinctiveness },
    unassigned: report.unassigned,
  };
}
