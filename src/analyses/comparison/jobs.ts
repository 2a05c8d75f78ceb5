import { resampleTotals } from "../../core/statistics/bootstrap.ts";

export const comparisonJobs = { resampleTotals };
