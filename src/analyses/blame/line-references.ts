import { InputError } from "../../core/errors.ts";
import { formatLinePosition } from "../../core/source-location.ts";
import type { CodeLine } from "./feature-locations.ts";

/**
 * Returns each line's reference in queries. `features.py:word={}` identifies it by pattern, and so survives edits;
 * `features.py:92` is the fallback for a line with no unique pattern.
 */
export function getLineReferences(lines: readonly CodeLine[]): string[] {
  const referenceCounts = new Map<string, number>();
  const candidates = lines.map(({ path, patterns }) =>
    patterns.filter((pattern) => !/^\d*$/.test(pattern)).map((pattern) => `${path}:${pattern}`),
  );
  for (const address of candidates.flat()) referenceCounts.set(address, (referenceCounts.get(address) ?? 0) + 1);
  return lines.map(
    (line, index) =>
      candidates[index].find((address) => referenceCounts.get(address) === 1) ??
      `${line.path}:${formatLinePosition(line)}`,
  );
}

/** Returns the indexes of the lines that `address` refers to. A path suffix is sufficient. */
export function resolveLineReference(lines: readonly CodeLine[], address: string): number[] {
  const findMatches = (getPathVariants: (line: CodeLine) => string[]): number[] =>
    lines.flatMap((line, index) => {
      const path = getPathVariants(line).find((variant) => address.startsWith(`${variant}:`));
      const rest = path && address.slice(path.length + 1);
      return rest && (rest === formatLinePosition(line) || line.patterns.includes(rest)) ? index : [];
    });
  const exactMatches = findMatches(({ path }) => [path]);
  if (exactMatches.length > 0) return exactMatches;
  const suffixMatches = findMatches(({ path }) =>
    path.split("/").map((_, start, parts) => parts.slice(start).join("/")),
  );
  const paths = [...new Set(suffixMatches.map((index) => lines[index].path))];
  if (paths.length > 1)
    throw new InputError(`"${address}" is ambiguous: it may refer to ${paths.join(" or ")}. Use the full path.`);
  return suffixMatches;
}

export function createUnknownLineError(lines: readonly CodeLine[], address: string): InputError {
  const [first] = lines;
  const hint = first
    ? `Name a line like "${first.path}:${formatLinePosition(first)}" or "${first.path}:${first.patterns[0]}".`
    : "None of this model's features was traced to a line.";
  return new InputError(`No feature is made at "${address}". ${hint}`);
}
