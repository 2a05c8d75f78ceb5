export { type ClassificationShape, createClassificationFile, getLabelName } from "./classification-data.ts";
export { assertSameNumbers, timeCall, timeOffdiag, timePeer } from "./commands.ts";
export { createSeededRandom, getOrCreateCachedPath, readEnglishTexts, writeLines } from "./data.ts";
export {
  computeMedian,
  measureMaxHostDelay,
  measureTimeUntilChanged,
  measureTimeUntilVisible,
  runWithEditor,
} from "./editor.ts";
export { reportMeasurement } from "./measurements.ts";
export { compareEvalWithPeer, type Peer } from "./peer-comparison.ts";
