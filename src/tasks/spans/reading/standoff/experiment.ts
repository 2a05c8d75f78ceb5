import { InputError } from "../../../../core/errors.ts";
import type { Reader } from "../../../../data/types.ts";
import { ExampleError, type ExperimentColumns, type ModelColumn } from "../annotation-column.ts";
import { readModelFile } from "../model-files.ts";
import { createSentenceExamples } from "../sentence-examples.ts";
import { readStandoff } from "./files.ts";

/** An experiment whose examples are in brat's standoff format. */
export async function readStandoffExperiment(reader: Reader): Promise<ExperimentColumns> {
  const { settings, models: sources, file } = reader.experiment;
  const gold = await readStandoff(reader, settings.examples);
  for (let row = 0; row < gold.count; row++) {
    if (gold.getText(row) === undefined)
      throw await gold.createInputError(
        row,
        new ExampleError("its offsets refer to a .txt file of the same name, which is missing."),
      );
  }
  const models: ModelColumn[] = [];
  for (const source of sources) {
    if (!source.predictions) throw new InputError(`${source.name} has no "predictions" file.`, { file });
    models.push(await readModelFile(reader, source, source.predictions));
  }
  return {
    gold,
    roles: { file: gold.name, columns: [] },
    models,
    examples: (texts) => createSentenceExamples(reader, gold, texts),
  };
}
