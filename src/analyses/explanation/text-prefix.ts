import type { AnalysisContext } from "../context.ts";
import { type Explanation, type ExplanationRequest, explainExample } from "./explanation.ts";

/** Explains a text's first `length` characters, which a view can render while the full explanation is pending. */
export async function explainTextPrefix(
  context: AnalysisContext,
  { length, ...request }: ExplanationRequest & { length: number },
): Promise<Explanation> {
  const { words, features, ...rest } = await explainExample(context, request, length);
  const prefixWords = words.filter((word) => word.start < length);
  const used = [...new Set(prefixWords.flatMap((word) => word.features))].sort((first, second) => first - second);
  const indexByFeature = new Map(used.map((feature, index) => [feature, index]));
  return {
    ...rest,
    features: used.map((feature) => features[feature]),
    words: prefixWords.map((word) => ({
      ...word,
      features: word.features.map((feature) => indexByFeature.get(feature) as number),
    })),
  };
}
