import { getOrInsertComputed } from "../core/collections/memoization.ts";
import { isNotebookFile } from "../source-files.ts";
import { Bindings } from "./bindings.ts";
import { DataFlow } from "./data-flow.ts";
import {
  compositeTransformerPattern,
  dataFrameLibraryPattern,
  featureCodePattern,
  metadataNames,
  vocabularyTransformerPattern,
} from "./idioms.ts";
import type { Language } from "./languages.ts";
import { createMarkerCandidates } from "./markers.ts";
import { findSupersededLines, listCellPositions } from "./notebook.ts";
import type { Parse } from "./parser.ts";
import { createCandidates, type PatternCandidate, type SiteFactory } from "./pattern-candidates.ts";
import { findPipelineSteps, type PipelineStep } from "./pipeline-steps.ts";
import { StringEvaluator } from "./string-evaluator.ts";
import { appendToGroup } from "./syntax.ts";
import { getSegments } from "./templates.ts";
import type { Site } from "./types.ts";
import { findStringUses } from "./uses.ts";
import { findVectorizers, type Vectorizer } from "./vectorizers.ts";

/** The data that is retained from a parsed file. */
export interface FileAnalysis {
  candidates: PatternCandidate[];
  steps: PipelineStep[];
  vectorizers: Vectorizer[];
}

export function analyseFile(file: string, text: string, language: Language, parse: Parse): FileAnalysis {
  const { root, comments } = parse(text);
  const flow = new DataFlow(new Bindings(root, language));
  const evaluator = new StringEvaluator(flow, language);
  const sites = new Map<string, Site>();
  const getSite: SiteFactory = (line, pattern) =>
    getOrInsertComputed(sites, `${line}:${pattern}`, () => ({ file, line, pattern }));

  const usesDataFrames = dataFrameLibraryPattern.test(text);
  const candidates = createMarkerCandidates(comments, text, getSite);
  const mentionLines = new Map<string, number[]>();
  for (const use of findStringUses(root, flow, language)) {
    for (const form of evaluator.getForms(use.node)) {
      candidates.push(...createCandidates(use, form, getSite, flow.bindings, usesDataFrames));
      if (use.role !== "stored" && use.node.kind === "string")
        appendToGroup(mentionLines, getSegments(form).join("{}"), use.node.line);
    }
  }

  // Breaks ties in favour of candidates from a file that mentions features.
  const bonus = featureCodePattern.test(text) ? 0.5 : 0;
  const cellPositions = isNotebookFile(file) ? listCellPositions(text) : undefined;
  const supersededLines = cellPositions ? findSupersededLines(root, cellPositions) : new Set<number>();
  for (const candidate of candidates) {
    candidate.specificity += bonus;
    if (supersededLines.has(candidate.site.line)) {
      // Breaks ties in favour of the later cell's definition.
      candidate.specificity -= 0.25;
      candidate.isExpected = false;
    }
    if (!candidate.isExpected) continue;
    const { pattern, line } = candidate.site;
    // A column that is read again or dropped may be only an intermediate value.
    const isIntermediate =
      (usesDataFrames || !candidate.collection?.hasFeatureName) &&
      mentionLines.get(pattern)?.some((other) => other !== line);
    candidate.isExpected = !isIntermediate && !metadataNames.has(pattern);
  }
  const isCurrent = ({ site }: { site: Site }): boolean => !supersededLines.has(site.line);
  const allSteps = compositeTransformerPattern.test(text) ? findPipelineSteps(root, flow, evaluator, getSite) : [];
  const steps = allSteps.filter(
    (step) => isCurrent(step) || !allSteps.some((other) => other.name === step.name && isCurrent(other)),
  );
  const vectorizers = vocabularyTransformerPattern.test(text) ? findVectorizers(root, getSite).filter(isCurrent) : [];
  // Until here, a site's `line` counts from the start of `text`.
  if (cellPositions) for (const site of sites.values()) Object.assign(site, cellPositions[site.line - 1]);
  return { candidates, steps, vectorizers };
}
