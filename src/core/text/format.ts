import type { MetricInfo } from "../metrics/metric.ts";

export const NO_VALUE = "–";

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 example", "2,000 examples". */
export function formatCountWithNoun(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** Formats `fraction` as a percentage without "%". Only exactly 1 gives "100.0", and only exactly 0 gives "0.0". */
export function formatPercent(fraction: number | null | undefined): string {
  if (fraction === null || fraction === undefined || Number.isNaN(fraction)) return NO_VALUE;
  const text = (100 * fraction).toFixed(1);
  if (text === "100.0" && fraction < 1) return ">99.9";
  return text === "0.0" && fraction > 0 ? "<0.1" : text.replace("-", "−");
}

/** About three significant digits, in a width that suits a column. */
export function formatNumber(value: number | null | undefined): string {
  if (value === null || value === undefined || Number.isNaN(value)) return NO_VALUE;
  const magnitude = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (magnitude >= 1e9 || (magnitude > 0 && magnitude < 0.0005)) return sign + magnitude.toExponential(1);
  if (magnitude >= 100) return sign + formatCount(Math.round(magnitude));
  return sign + magnitude.toFixed(magnitude >= 10 ? 1 : 3);
}

/** Formats a data value, such as a feature's. An integer has no decimal places. */
export function formatValue(value: number): string {
  return Number.isInteger(value) ? String(value).replace("-", "−") : formatNumber(value);
}

export function formatSigned(value: number): string {
  return (value > 0 ? "+" : "") + formatNumber(value);
}

export function formatMetric(
  { displayFormat }: Pick<MetricInfo, "displayFormat">,
  value: number | null | undefined,
): string {
  return displayFormat === "fraction" ? formatPercent(value) : formatNumber(value);
}

/** "coverage 10.0%". */
export function formatCoverage(fraction: number): string {
  return `coverage ${formatPercent(fraction)}%`;
}

/** Returns `text`, followed by the coverage in brackets if there is one. */
export function appendCoverage(text: string, fraction: number | undefined): string {
  return fraction === undefined ? text : `${text} (${formatCoverage(fraction)})`;
}

/** "p = 0.005", or "p < 0.001". */
export function formatPValue(p: number | null): string {
  if (p === null) return NO_VALUE;
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

/** The last part of a path from any platform. */
export function getBaseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
