import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { FileAnalysis } from "./analysis.ts";
import { type Match, Matcher } from "./matcher.ts";
import { isNaturalLanguage, Rank } from "./pattern-candidates.ts";
import type { PipelineStep } from "./pipeline-steps.ts";
import { appendToGroup } from "./syntax.ts";
import type { Site } from "./types.ts";
import { columnJoiners } from "./uses.ts";

/** This many unmatched natural-language words indicate that a vectorizer created some of the names. */
const MIN_VOCABULARY_SIZE = 10;
/** With more vectorizers than this in scope, none is offered as the source of a word. */
const MAX_VECTORIZER_COUNT = 3;
const NO_SITES: readonly Site[] = [];

/** The pipeline steps that a name's `outer__inner__` prefix resolves to. */
interface StepChain {
  steps: PipelineStep[];
  match: Match;
  columns: { name: string; match: Match }[];
}

/** Traces feature names to source sites, using the candidates and pipeline steps of the analysed files. */
export class Tracer {
  private readonly matcher: Matcher;
  private readonly prefixMatcher: Matcher;
  private readonly vectorizerMatch: Match | undefined;
  private readonly preservesCase: boolean;
  private readonly weakMatches = new Map<Match, Match>();
  private readonly steps = new Map<string, PipelineStep[]>();
  private readonly stepChains = new Map<string, StepChain>();
  private readonly sitesByKey = new Map<string, readonly Site[]>();
  private readonly sitesByMatch = new Map<Match, readonly Site[]>();

  constructor(analyses: readonly FileAnalysis[]) {
    const candidates = analyses.flatMap((analysis) => analysis.candidates);
    this.matcher = new Matcher(candidates);
    this.prefixMatcher = new Matcher(candidates.filter(({ isPrefixArgument }) => isPrefixArgument));
    const vectorizers = analyses.flatMap((analysis) => analysis.vectorizers);
    this.preservesCase = vectorizers.some(({ preservesCase }) => preservesCase);
    if (vectorizers.length > 0 && vectorizers.length <= MAX_VECTORIZER_COUNT)
      this.vectorizerMatch = { ...createMatch(vectorizers), isWeak: vectorizers.length > 1 };
    for (const step of analyses.flatMap(({ steps }) => steps)) appendToGroup(this.steps, step.name, step);
  }

  trace(names: readonly string[]): (readonly Site[])[] {
    const matches = names.map((name) => this.match(name));
    if (hasVocabulary(names, matches)) this.assignVocabulary(names, matches);
    return matches.map((match) => this.internSites(match));
  }

  /** Replaces the `matches` of the words that no line creates with a `*` marker's or the vectorizers' match. */
  private assignVocabulary(names: readonly string[], matches: (Match | undefined)[]): void {
    const markerMatch = this.matcher.match("");
    const featureCollections = new Set(
      [...new Set(matches)].flatMap((match) => (match?.isAmbiguous ? [] : (getCollectionKey(match) ?? []))),
    );
    names.forEach((name, index) => {
      const match = matches[index];
      if (match ? !match.isAmbiguous : !this.vectorizerMatch) return;
      if (!isNaturalLanguage(name)) return;
      // A word that is stored beside other features is a feature of that collection.
      if (featureCollections.has(getCollectionKey(match) ?? "")) return;
      const isVectorizerWord = this.preservesCase || name === name.toLowerCase();
      matches[index] = markerMatch ?? (isVectorizerWord ? this.vectorizerMatch : undefined);
    });
  }

  /** Returns the same array for equal sets of sites. */
  private internSites(match: Match | undefined): readonly Site[] {
    if (!match) return NO_SITES;
    return getOrInsertComputed(this.sitesByMatch, match, () => {
      const sites = match.isWeak ? match.sites.map((site) => ({ ...site, isCandidate: true })) : match.sites;
      return getOrInsertComputed(this.sitesByKey, JSON.stringify(sites), () => sites);
    });
  }

  private getWeakMatch(match: Match): Match {
    return getOrInsertComputed(this.weakMatches, match, () => ({ ...match, isWeak: true }));
  }

  /** Prefers a prefix that is passed to a helper (`product_{}`) to a pattern that starts with a gap (`{}_std`). */
  private matchPattern(name: string): Match | undefined {
    const match = this.matcher.match(name);
    if (match?.rank !== Rank.created || match.candidate?.segments[0] !== "") return match;
    const prefixMatch = this.prefixMatcher.match(name);
    if (!prefixMatch) return match;
    return match.candidate.isOpenEnded ? prefixMatch : this.getWeakMatch(prefixMatch);
  }

  /** Returns the match of the lines that store `column`, in any file. */
  private matchColumnDefinition(column: string): Match | undefined {
    const match = this.matchPattern(column);
    const { collection, isPrefixArgument } = match?.candidate ?? {};
    return match && !match.isWeak && (collection || isPrefixArgument || match.rank === Rank.marked) ? match : undefined;
  }

  /** Matches the part of a name that follows the prefix of `stepChain`, such as `Mechanism_FELL`. */
  private matchStepOutput(stepChain: StepChain, output: string): Match {
    const inner = this.matchPattern(output);
    const column = stepChain.columns.find(({ name }) => isDerivedFromColumn(name, output));
    // `{}_std` may match a column's category by coincidence, and a call may only read the column.
    const isInnerCreated = inner && inner.rank >= Rank.created;
    const { segments = [], collection } = inner?.candidate ?? {};
    if (isInnerCreated && (!column || inner.rank === Rank.marked || (segments[0] && collection))) return inner;
    if (column) return this.matchColumnDefinition(column.name) ?? column.match;

    // The step's columns are computed, or listed in another file.
    if (inner?.rank === Rank.mentioned) {
      return this.matchColumnDefinition(inner.sites[0].pattern) ?? inner;
    }
    for (let end = output.lastIndexOf("_"); end > 0; end = output.lastIndexOf("_", end - 1)) {
      const definition = this.matchColumnDefinition(output.slice(0, end));
      if (definition) return this.getWeakMatch(definition);
    }
    return stepChain.match;
  }

  private match(name: string): Match | undefined {
    const fullMatch = this.matchPattern(name);
    let end = name.indexOf("__");
    if (end <= 0 || fullMatch?.rank === Rank.marked) return fullMatch;

    let stepChain: StepChain | undefined;
    let start = 0;
    for (; end > start; end = name.indexOf("__", start)) {
      const next = this.resolveStepChain(name.slice(0, end), start, stepChain);
      if (!next) break;
      stepChain = next;
      start = end + 2;
      if (stepChain.steps.every((step) => step.makesVocabulary)) return stepChain.match;
    }
    // The steps may be defined outside the indexed files, or have no line, such as `remainder`.
    if (!stepChain) return fullMatch ?? this.matchSuffix(name.slice(name.lastIndexOf("__") + 2));

    return this.matchStepOutput(stepChain, name.slice(start));
  }

  private matchSuffix(rest: string): Match | undefined {
    const match = this.matchPattern(rest);
    return match && match.rank >= Rank.mentioned && !match.isAmbiguous ? match : undefined;
  }

  private resolveStepChain(prefix: string, start: number, outer: StepChain | undefined): StepChain | undefined {
    let stepChain = this.stepChains.get(prefix);
    if (stepChain) return stepChain;
    const label = prefix.slice(start);
    // scikit-learn numbers the steps that it names itself, if they are of one class.
    const [, stem = "", number] = /^(\w+)-(\d+)$/.exec(label) ?? [];
    const namedSteps = this.steps.get(label) ?? this.steps.get(stem)?.slice(Number(number) - 1, Number(number));
    if (!namedSteps?.length) return undefined;
    const nestedSteps = namedSteps.filter((step) => outer?.steps.some(({ innerSteps }) => innerSteps.includes(step)));
    const steps = nestedSteps.length > 0 ? nestedSteps : namedSteps;
    const columns = steps.flatMap((step) => step.columns).sort((a, b) => b.name.length - a.name.length);
    stepChain = {
      steps,
      match: createMatch(steps),
      columns: columns.map((column) => ({ name: column.name, match: createMatch([column]) })),
    };
    this.stepChains.set(prefix, stepChain);
    return stepChain;
  }
}

function hasVocabulary(names: readonly string[], matches: readonly (Match | undefined)[]): boolean {
  let wordCount = 0;
  for (let index = 0; index < names.length && wordCount < MIN_VOCABULARY_SIZE; index++) {
    if ((matches[index]?.rank ?? Rank.fallback) === Rank.fallback && isNaturalLanguage(names[index])) wordCount++;
  }
  return wordCount === MIN_VOCABULARY_SIZE;
}

function getCollectionKey(match: Match | undefined): string | undefined {
  const { collection, site } = match?.candidate ?? {};
  return collection && `${collection.key}:${site?.file}`;
}

function createMatch(items: readonly { site: Site }[]): Match {
  return { sites: items.map(({ site }) => site), rank: Rank.created, isAmbiguous: false };
}

function isDerivedFromColumn(column: string, name: string): boolean {
  return name.startsWith(column) && (name.length === column.length || columnJoiners.includes(name[column.length]));
}
