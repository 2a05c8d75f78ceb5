import { formatCount } from "../../../../src/core/text/format.ts";

/** Maps values to [0, 1]. Every chart is drawn in the unit square, so that one handle component serves them all. */
export interface Axis {
  normalize(value: number): number;
  ticks: { value: number; text: string }[];
}

/** The fraction of a log axis between zero and its smallest power of ten. */
const ZERO_GAP = 0.14;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function createLinearAxis(min = 0, max = 1): Axis {
  return {
    normalize: (value) => Math.max(0, Math.min(1, (value - min) / (max - min))),
    ticks: [min, min / 2 + max / 2, max].map((value) => ({
      value,
      text: String(Number(value.toPrecision(12))).replace("-", "−"),
    })),
  };
}

/** An axis for fractions of `total` examples. It extends down to one example, and has a separate tick for zero. */
export function createLogAxis(total: number): Axis {
  const decades = Math.max(1, Math.ceil(Math.log10(total)));
  const powers = Array.from({ length: decades + 1 }, (_, power) => power);
  const formatPower = (power: number): string =>
    power < 3
      ? String(1 / 10 ** power)
      : `10⁻${[...String(power)].map((digit) => SUPERSCRIPTS[Number(digit)]).join("")}`;
  return {
    normalize: (fraction) => (fraction > 0 ? 1 + ((1 - ZERO_GAP) * Math.log10(fraction)) / decades : 0),
    ticks: [
      { value: 0, text: "0" },
      ...powers
        .reverse()
        .map((power) => ({ value: 10 ** -power, text: decades < 5 || power % 2 === 0 ? formatPower(power) : "" })),
    ],
  };
}

/** Signed counts around a centre line, on a square-root scale, since most scores fall in one bin. */
export function createMirroredAxis(maxCount: number): Axis {
  const text = maxCount < 10_000 ? formatCount(maxCount) : `${Math.round(maxCount / 1000)}k`;
  return {
    normalize: (count) => 0.5 + (Math.sign(count) * Math.sqrt(Math.abs(count) / maxCount)) / 2,
    ticks: [-maxCount, 0, maxCount].map((value) => ({ value, text: value === 0 ? "0" : text })),
  };
}
