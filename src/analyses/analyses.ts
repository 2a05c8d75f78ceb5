import { blameCalls, blameTerms } from "./blame/calls.ts";
import { comparisonCalls } from "./comparison/calls.ts";
import { completionCalls } from "./completion.ts";
import type { QueryTerms } from "./context.ts";
import { exampleCalls } from "./examples.ts";
import { explanationCalls, featureTerms } from "./explanation/calls.ts";
import { noteCalls, noteTerms } from "./notes/calls.ts";
import { runCalls, runTerms } from "./runs/calls.ts";
import { scoringCalls } from "./scoring.ts";
import { sharingCalls } from "./sharing/calls.ts";
import { sliceCalls, sliceTerms } from "./slices/calls.ts";
import { suspectCalls, suspectTerms } from "./suspects/calls.ts";
import { tableCalls } from "./table/calls.ts";
import { topicCalls, topicTerms } from "./topics/calls.ts";
import { wordCalls } from "./words/calls.ts";

/** The calls that work for every task. */
export const analysisCalls = {
  ...scoringCalls,
  ...exampleCalls,
  ...tableCalls,
  ...completionCalls,
  ...comparisonCalls,
  ...explanationCalls,
  ...wordCalls,
  ...blameCalls,
  ...sliceCalls,
  ...suspectCalls,
  ...noteCalls,
  ...topicCalls,
  ...runCalls,
  ...sharingCalls,
};

export const analysisTerms: readonly QueryTerms[] = [
  featureTerms,
  blameTerms,
  noteTerms,
  sliceTerms,
  suspectTerms,
  topicTerms,
  runTerms,
];
