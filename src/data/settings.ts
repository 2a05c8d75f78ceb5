import * as z from "zod";
import { viewSchema } from "../api/view-schema.ts";
import { attributionMethods } from "../core/features.ts";
import { topicSettings } from "./topic-settings.ts";

export const pathSchema = z.string().min(1);
const oneOrMore = z.union([z.string(), z.array(z.string())]);
export const labelSchema = z.union([z.string(), z.number(), z.boolean()]);
const thresholds = z.record(z.string(), z.number());

const centroid = z
  .strictObject({
    train: pathSchema
      .optional()
      .describe("Labelled documents to train on: a table, or a folder with one folder per label."),
    dimensions: pathSchema.optional().describe("A line per dimension: its number, a tab, and its words."),
    vectors: pathSchema.optional().describe("A table with a 'dimension' column, then a column of weights per label."),
    counterBits: z.int().min(1).max(31).optional().describe("Word counts saturate at this many bits."),
    weightBits: z.int().min(1).max(31).optional().describe("Trained weights are quantised to this many bits."),
    hashDimensions: z.int().min(1).max(10_000_000).optional().describe("Hash words into this many dimensions."),
  })
  .describe("Offdiag scores the documents itself, by cosine against a vector per label.");

const model = z.strictObject({
  predictions: pathSchema.optional().describe("The model's predictions. It may be the examples file itself."),
  columns: z
    .strictObject({ id: z.string().optional(), prediction: z.string().optional(), scores: oneOrMore.optional() })
    .optional()
    .describe("Columns of the predictions file. 'a.b.0.c' reaches into JSON."),
  scores: pathSchema.optional().describe("Scores in a file of their own, in the examples' order."),
  features: pathSchema
    .optional()
    .describe(
      'JSON Lines of {"id": …, "features": {name: value}}, a table with a column per feature, or a .npy array.',
    ),
  contributions: pathSchema
    .optional()
    .describe(
      "Attributions such as SHAP values: a table with a column per feature, or a .npy array of examples × features (× labels).",
    ),
  method: z
    .enum(attributionMethods)
    .optional()
    .describe("How the contributions were computed. The explanation names it."),
  weights: pathSchema.optional().describe("A table with a 'feature' column, then a column per label."),
  train: pathSchema.optional().describe("The training examples, to tell unseen and rare words."),
  thresholds: thresholds.optional().describe("By label, the least score at which the label is accepted."),
  centroid: centroid.optional(),
  kmeans: z
    .strictObject({ clusters: z.int().min(1).max(1000).optional(), seed: z.int().optional() })
    .optional()
    .describe("Offdiag clusters the documents itself, by spherical k-means."),
});

/** The keys of the experiment file, `NAME.offdiag.json`, that belong to no single task. */
const commonSchema = z.strictObject({
  $schema: z.string().optional(),
  task: z.string().optional(),
  examples: pathSchema.describe("The examples and their gold: a file, a glob, or a folder with one folder per label."),
  columns: z
    .strictObject({
      id: z.string().optional(),
      text: oneOrMore.optional(),
      time: z.string().optional(),
      gold: z.string().optional(),
      prediction: z.string().optional(),
      scores: oneOrMore.optional(),
    })
    .optional()
    .describe("Columns of the examples file. 'a.b.0.c' reaches into JSON."),
  labels: z.array(labelSchema).optional().describe("Names for labels 0..n-1, and the order of unnamed score arrays."),
  encodings: z.record(z.string(), z.string()).optional().describe("By path, the encoding of files that are not UTF-8."),
  models: z
    .record(z.string(), z.union([pathSchema, model]))
    .optional()
    .describe("By name. A path is short for { predictions: path }; a glob makes a model of each file."),
  unlabelled: z.array(labelSchema).optional().describe("Gold values that mean 'no gold'."),
  topics: topicSettings.optional(),
  sources: z.array(pathSchema).optional().describe("Globs for the feature-extraction code."),
  run: z.string().optional().describe("The command that re-creates the outputs."),
  views: z.record(z.string(), viewSchema).optional().describe("Saved views, by name."),
});

/** The schema of the whole experiment file. `taskShape` has the keys that the tasks add, and they must be optional. */
export function createSettingsSchema(taskNames: readonly string[], taskShape: z.ZodRawShape): SettingsSchema {
  const task = z.enum(taskNames).optional().describe("Inferred from the data unless given.");
  return z.strictObject({ ...commonSchema.shape, ...(taskShape as Record<never, never>), task });
}

export type SettingsSchema = z.ZodType<Settings>;
export type Settings = z.infer<typeof commonSchema>;
export type ModelSettings = z.infer<typeof model>;

/** The settings as one task sees them. Its keys must be optional, so `Settings` is assignable to this type. */
export type SettingsWith<Shape extends z.ZodRawShape> = Settings & z.infer<z.ZodObject<Shape>>;
