import { wordVectorizerClasses } from "./idioms.ts";
import type { SiteFactory } from "./pattern-candidates.ts";
import { parseCall, type SyntaxNode, walkTree } from "./syntax.ts";
import type { Site } from "./types.ts";

/** A constructor call of a vectorizer whose feature names are words from the data. */
export interface Vectorizer {
  site: Site;
  /** Whether its names can contain upper-case letters. */
  preservesCase: boolean;
}

const CASE_KEYWORDS = ["lowercase", "preprocessor", "analyzer"];

export function findVectorizers(root: SyntaxNode, getSite: SiteFactory): Vectorizer[] {
  const vectorizers: Vectorizer[] = [];
  walkTree(root, (node) => {
    const call = node.kind === "call" ? parseCall(node) : undefined;
    if (call && wordVectorizerClasses.has(call.name)) {
      // A positional argument is `**options`, which may set any keyword.
      const preservesCase = call.positional.length > 0 || CASE_KEYWORDS.some((keyword) => call.keywords.has(keyword));
      vectorizers.push({ site: getSite(node.line, "{}"), preservesCase });
    }
    return true;
  });
  return vectorizers;
}
