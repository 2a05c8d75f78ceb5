import { fitTopics } from "./fitting.ts";
import { countTerms } from "./terms.ts";

export const topicJobs = { countTerms, fitTopics };
