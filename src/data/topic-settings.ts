import * as z from "zod";

export const topicSettings = z
  .strictObject({
    count: z.int().min(2).max(200).optional().describe("How many topics to fit."),
    method: z.enum(["lda", "kmeans"]).optional().describe("How to fit them: LDA (the default) or spherical k-means."),
    seed: z.int().optional().describe("The same texts and seed give the same topics."),
    text: z.string().optional().describe("The column to find topics in, if not the examples' text."),
    stopWords: z.array(z.string()).optional().describe("Words to leave out, besides English function words."),
    theta: z.string().optional().describe("A table with an id column, then a column per topic."),
    phi: z.string().optional().describe("A table with a 'word' column, then a column per topic."),
    names: z.record(z.string(), z.string()).optional().describe("New names for topics, by their own."),
  })
  .describe("Topics to fit, or to import.");

export type TopicSettings = z.infer<typeof topicSettings>;
