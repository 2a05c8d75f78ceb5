/** Parses input such as "0,5", "−1" or "90%". Returns undefined if `text` is blank, and NaN if it is invalid. */
export function parseNumberInput(text: string): number | undefined {
  const normalized = text.trim().replace(",", ".").replace("−", "-");
  if (normalized === "") return undefined;
  const value = Number(normalized.replace(/\s*%$/, "e-2"));
  return Number.isFinite(value) ? value : Number.NaN;
}

/** Like `parseNumberInput`, but also NaN outside [0, 1] if `hasUnitScores`: 80 would reject every example. */
export function parseThreshold(text: string, hasUnitScores: boolean): number | undefined {
  const value = parseNumberInput(text);
  return hasUnitScores && value !== undefined && (value < 0 || value > 1) ? Number.NaN : value;
}
