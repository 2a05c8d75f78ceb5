import { findSlices } from "./search.ts";
import { indexTexts } from "./text-index.ts";

export const sliceJobs = { indexTexts, findSlices };
