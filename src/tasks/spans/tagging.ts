import type { FeatureData } from "../../core/features.ts";
import { NO_LABEL } from "../../core/labels.ts";
import { readFeatureData } from "../../data/features/feature-data.ts";
import { formatCountWithNoun, quoteValue } from "../../data/message-format.ts";
import type { Reader } from "../../data/types.ts";
import { createLabelReader } from "../../data/values/labels.ts";
import type { Tagging } from "../task.ts";
import { type Annotation, countInRow, DOCUMENT_START, type SpanData, type TaggedTokens } from "./annotation.ts";
import { encodeSpans } from "./schemes.ts";

export interface TokenTagging extends Tagging {
  tokens: TaggedTokens;
}

/** Whether both sides tag the same tokens, wherever both have an annotation. */
export function haveSameTokens(gold: Annotation, predicted: Annotation): boolean {
  const [goldTokens, predictedTokens] = [gold.tagged?.tokens, predicted.tagged?.tokens];
  if (!goldTokens || !predictedTokens) return false;
  return gold.isAnnotated.every(
    (present, row) =>
      !present || !predicted.isAnnotated[row] || countInRow(goldTokens, row) === countInRow(predictedTokens, row),
  );
}

/** Both sides as tags on the model's tokens, or else the gold's. A side in another form or scheme is converted. */
export function createTokenTagging({ gold, tagSet }: SpanData, predicted: Annotation): TokenTagging | undefined {
  const base = predicted.tagged ?? gold.tagged;
  if (!base) return undefined;
  const { tokens, scheme } = base;
  function getTags({ tagged, spans, isAnnotated }: Annotation, reference: NonNullable<typeof base>): Int32Array {
    const hasSameFormat =
      tagged?.scheme.marksStart === scheme.marksStart &&
      tagged.scheme.marksEnd === scheme.marksEnd &&
      tagged.tokens.offsets.every((offset, row) => offset === tokens.offsets[row]);
    const tags = hasSameFormat ? Int32Array.from(tagged.tokens.tags) : encodeSpans(spans, reference, tagSet);
    isAnnotated.forEach((isPresent, row) => {
      if (!isPresent) tags.fill(NO_LABEL, tokens.offsets[row], tokens.offsets[row + 1]);
    });
    return tags;
  }
  const tags = { gold: getTags(gold, base), predicted: getTags(predicted, base) };
  return { ...tags, tokens, offsets: Uint32Array.from(tokens.offsets), labels: [...tagSet.tags] };
}

/** A model's features, checked against its tokens. Its weights have a column per tag. */
export async function readTokenFeatureData(
  reader: Reader,
  { examples, texts, tagSet }: SpanData,
  source: SpanData["models"][number]["source"],
  tagging: TokenTagging | undefined,
): Promise<FeatureData> {
  const readLabel = createLabelReader(reader.experiment.settings);
  const names = tagging?.labels ?? tagSet.types;
  const getCode = (rawLabel: string): number | undefined => {
    const code = names.indexOf(readLabel(rawLabel));
    return code < 0 ? undefined : code;
  };
  const featureData = await readFeatureData(reader, source, examples, { names, getCode });
  const { offsets, tokens } = featureData.features;
  if (!tokens || !tagging || !source.features) return featureData;
  const shifted = tokens.slice();
  for (let row = 0; row < examples.count; row++) {
    const count = countInRow(tagging.tokens, row);
    const featureTokenCount = offsets[row + 1] > offsets[row] ? tokens[offsets[row + 1] - 1] + 1 : 0;
    if (count > 0 && featureTokenCount > count) {
      const [id] = await examples.ids([row]);
      const reason = `sentence ${quoteValue(id)} has ${formatCountWithNoun(count, "token")}, but features for ${featureTokenCount}.`;
      throw reader.file(source.features).createInputError(reason);
    }
    // Most corpus readers skip this line, so it often has no features.
    if (featureTokenCount === count - 1 && texts[row].startsWith(DOCUMENT_START))
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) shifted[entry]++;
  }
  return { ...featureData, features: { ...featureData.features, tokens: shifted } };
}
