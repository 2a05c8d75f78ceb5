import { InputError } from "../../../core/errors.ts";
import { acceptPartialFile } from "../../../data/joining/partial-file.ts";
import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { Reader } from "../../../data/types.ts";
import type { Annotation, SpanData } from "../annotation.ts";
import type { ExperimentColumns } from "./annotation-column.ts";
import { Annotator } from "./annotator.ts";
import { readConllExperiment } from "./conll/experiment.ts";
import { getConllLayout } from "./conll/layout.ts";
import { pairSentences } from "./pairing.ts";
import { readStandoffExperiment } from "./standoff/experiment.ts";
import { isStandoff } from "./standoff/files.ts";
import { readTableExperiment } from "./table/experiment.ts";
import { readTokenRowExperiment } from "./token-rows/experiment.ts";
import { hasTokenRows } from "./token-rows/roles.ts";

/** With fewer spans than this, a model may share no type with the gold by bad luck. */
const MIN_SPANS_FOR_TYPE_CHECK = 10;

async function readExperiment(reader: Reader): Promise<ExperimentColumns> {
  const { examples } = reader.experiment.settings;
  if (await isStandoff(reader, examples)) return readStandoffExperiment(reader);
  const layout = await getConllLayout(reader, examples);
  if (layout) return readConllExperiment(reader, layout);
  const table = await reader.table(examples);
  return (await hasTokenRows(reader, table)) ? readTokenRowExperiment(reader, table) : readTableExperiment(reader);
}

export async function readSpanData(reader: Reader): Promise<SpanData> {
  const { settings, models: sources } = reader.experiment;
  // Registers every file for watching, even if reading the first one throws.
  for (const { predictions } of sources) if (predictions) reader.locate(predictions);
  const columns = await readExperiment(reader);

  const annotator = new Annotator(settings, columns.gold);
  const { tagSet, texts } = annotator;
  const gold = await annotator.annotate(columns.gold);
  const listTypes = ({ spans }: Annotation): string[] => [...new Set(spans.types)].map((type) => tagSet.types[type]);
  const goldTypes = listTypes(gold);
  const models: SpanData["models"] = [];
  for (const model of columns.models) {
    const { source } = model;
    const predictions = await pairSentences(reader, columns.gold, model);
    const file = { name: predictions.name, path: (await predictions.getLocation(0)).file };
    const predicted = await annotator.annotate(
      predictions,
      acceptPartialFile(reader, file, predictions.count, columns.gold.count),
    );
    const types = listTypes(predicted);
    const hasEnoughSpans = Math.min(gold.spans.types.length, predicted.spans.types.length) >= MIN_SPANS_FOR_TYPE_CHECK;
    if (hasEnoughSpans && !types.some((type) => goldTypes.includes(type))) {
      const reason = `its types, ${formatList(types)}, include none of the gold's, ${formatList(goldTypes)}.`;
      throw new InputError(`${predictions.name}: ${reason}`, {
        file: (await predictions.getLocation(predicted.isAnnotated.indexOf(1))).file,
      });
    }
    models.push({ source, predicted });
  }
  for (const warning of annotator.warnings) reader.warn(warning);
  for (const [rawType, type] of tagSet.goldTypeByVariant)
    reader.warn({ message: `The predicted type ${quoteValue(rawType)} was read as ${quoteValue(type)}.` });

  const roles = {
    examples: columns.roles,
    models: Object.fromEntries(columns.models.map((model) => [model.source.name, model.roles])),
  };
  return { examples: await columns.examples(texts), roles, texts, tagSet, gold, models };
}
