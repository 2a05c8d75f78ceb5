import { computeSpecificity, type PatternCandidate, Rank, type SiteFactory } from "./pattern-candidates.ts";
import type { SyntaxNode } from "./syntax.ts";

const markerPattern = /^(?:#|\/\/|\/\*+)\s*offdiag:(.*)/;

/** Returns the candidates of comments like `# offdiag: word=* shape=*`, for their own line or the next line of code. */
export function createMarkerCandidates(
  comments: readonly SyntaxNode[],
  source: string,
  getSite: SiteFactory,
): PatternCandidate[] {
  const markers = comments.filter(({ text }) => markerPattern.test(text));
  if (markers.length === 0) return [];
  const codeLines = stripComments(comments, source).split("\n");
  return markers.flatMap((comment) => {
    let { line } = comment;
    while (line < codeLines.length && !codeLines[line - 1].trim()) line++;
    const list = markerPattern.exec(comment.text.replace(/\*\/$/, ""))?.[1] ?? "";
    return [...list.matchAll(/"([^"]+)"|([^\s,]\S*?),?(?=\s|$)/g)].map(([, quoted, bare]): PatternCandidate => {
      const segments = (quoted ?? bare).split(/\*+/);
      const specificity = computeSpecificity(segments);
      // A lone `*` would outrank every other line for every name, so it matches only otherwise unmatched names.
      const rank = specificity > 0 ? Rank.marked : Rank.fallback;
      return { site: getSite(line, segments.join("{}")), segments, rank, specificity };
    });
  });
}

function stripComments(comments: readonly SyntaxNode[], source: string): string {
  let position = 0;
  let code = "";
  for (const { start, end, text } of comments) {
    code += source.slice(position, start) + text.replace(/[^\n]/g, "");
    position = end;
  }
  return code + source.slice(position);
}
