import { createParsedExamples } from "../../../../data/parsed-examples.ts";
import type { ModelSource, Reader } from "../../../../data/types.ts";
import type { ExperimentColumns, ModelColumn } from "../annotation-column.ts";
import { getSeparateFile, listModelSources, readModelFile } from "../model-files.ts";
import { readColumns, resolveColumnIndex } from "./columns.ts";
import type { Layout } from "./layout.ts";

/** An experiment whose examples are a CoNLL file. */
export async function readConllExperiment(reader: Reader, layout: Layout): Promise<ExperimentColumns> {
  const { settings } = reader.experiment;
  const file = reader.file(settings.examples);
  const { names, paired } = layout;
  const resolveIndex = (column: string | undefined): number | undefined =>
    column === undefined ? undefined : resolveColumnIndex(file, layout, column);
  const [namedGold, namedPrediction] = [
    resolveIndex(settings.columns?.gold),
    resolveIndex(settings.columns?.prediction),
  ];
  // Naming one column of the pair for the other's role swaps the two.
  const isSwapped = paired && (namedGold === paired.prediction || namedPrediction === paired.gold);
  const gold = namedGold ?? (isSwapped ? paired.prediction : paired?.gold) ?? layout.last;
  const defaultPrediction = namedPrediction ?? (isSwapped ? paired.gold : paired?.prediction) ?? layout.last;
  const sources = listModelSources(reader, defaultPrediction !== gold);
  const inlineSources = sources.filter((source) => !getSeparateFile(reader, source));
  const columns = inlineSources.map(
    (source: ModelSource) => resolveIndex(source.columns?.prediction) ?? defaultPrediction,
  );
  if (columns.includes(gold))
    throw file.createInputError(
      `it has the gold, but no predictions for ${inlineSources[columns.indexOf(gold)].name}.`,
    );
  const words = resolveIndex([settings.columns?.text].flat()[0]) ?? layout.words;
  const id = resolveIndex(settings.columns?.id || undefined) ?? layout.id;
  const { annotationColumns, firstLines } = await readColumns(file, { ...layout, words, id }, [gold, ...columns]);

  const models: ModelColumn[] = [];
  for (const source of sources) {
    const path = getSeparateFile(reader, source);
    const index = inlineSources.indexOf(source);
    if (path === undefined)
      models.push({
        source,
        predictions: annotationColumns[index + 1],
        roles: { file: file.name, columns: names, prediction: names[columns[index]] },
      });
    else models.push(await readModelFile(reader, source, path));
  }
  return {
    gold: annotationColumns[0],
    roles: {
      file: file.name,
      columns: names,
      id: names[id ?? -1],
      text: words === undefined ? [] : [names[words]],
      gold: names[gold],
    },
    models,
    examples: (texts) =>
      createParsedExamples(reader, {
        file,
        lines: firstLines,
        ids: annotationColumns[0].ids?.map(String),
        getText: (row) => texts[row],
      }),
  };
}
