// Reads numbers straight from a file's bytes. Making a string of each, for Number(), takes ten times as long.

const PLUS = 0x2b;
const MINUS = 0x2d;
const ZERO = 0x30;
const LETTER_E = 0x65;
export const POINT = 0x2e;
export const COMMA = 0x2c;

/** The powers of ten that a double holds exactly. */
const exactPowers = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
/** Below this, another digit still fits in a double's 53 bits. */
const MAX_EXTENDABLE_MANTISSA = 9e14;
const MAX_EXPONENT = 250;

/**
 * Stores the decimal at `start` in `numbers[index]`, exactly as Number() would round it, and returns its end. Returns
 * `start` for a non-decimal, and for the rare decimal that only Number() can round. Four bytes must follow the number.
 */
export function readDecimal(
  view: DataView,
  start: number,
  decimalSeparator: number,
  numbers: Float64Array,
  index: number,
): number {
  let offset = start;
  const sign = view.getUint8(offset);
  if (sign === MINUS || sign === PLUS) offset++;
  const firstDigit = offset;

  let digits = 0;
  let digit = view.getUint8(offset) - ZERO;
  for (; digit >>> 0 < 10; digit = view.getUint8(++offset) - ZERO) digits = 10 * digits + digit;
  if (digits >= MAX_EXTENDABLE_MANTISSA) return start;

  let exponent = 0;
  // What the digits that do not fit add to those that do.
  let fraction = 0;
  if (digit + ZERO === decimalSeparator) {
    const firstDecimal = ++offset;
    for (; digits < MAX_EXTENDABLE_MANTISSA / 1000; offset += 4) {
      const four = parseFourDigits(view.getInt32(offset, true));
      if (four < 0) break;
      digits = 10_000 * digits + four;
    }
    digit = view.getUint8(offset) - ZERO;
    for (; digit >>> 0 < 10 && digits < MAX_EXTENDABLE_MANTISSA; digit = view.getUint8(++offset) - ZERO)
      digits = 10 * digits + digit;
    exponent = firstDecimal - offset;
    for (let unit = 0.1; digit >>> 0 < 10; digit = view.getUint8(++offset) - ZERO, unit *= 0.1)
      fraction += unit * digit;
    if (offset === firstDigit + 1) return start;
  } else if (offset === firstDigit) return start;

  if (((digit + ZERO) | 32) === LETTER_E) {
    const exponentSign = view.getUint8(++offset);
    if (exponentSign === MINUS || exponentSign === PLUS) offset++;
    const first = offset;
    let rawExponent = 0;
    for (digit = view.getUint8(offset) - ZERO; digit >>> 0 < 10; digit = view.getUint8(++offset) - ZERO)
      rawExponent = 10 * rawExponent + digit;
    if (offset === first || rawExponent > MAX_EXPONENT) return start;
    exponent += exponentSign === MINUS ? -rawExponent : rawExponent;
  }

  // One operation on two exact doubles is rounded correctly.
  const isExact = fraction === 0 && exponent <= 0 && -exponent < exactPowers.length;
  const magnitude = isExact ? digits / exactPowers[-exponent | 0] : scaleByPowerOfTen(digits, fraction, exponent);
  if (Number.isNaN(magnitude)) return start;
  numbers[index] = sign === MINUS ? -magnitude : magnitude;
  return offset;
}

/** Parses four ASCII digits, or -1 unless all are digits. */
function parseFourDigits(bytes: number): number {
  const digits = (bytes - 0x30303030) | 0;
  if ((digits | (digits + 0x76767676)) & 0x80808080) return -1;
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return 100 * (pairs & 0xff) + (pairs >>> 16);
}

/** Each power of ten as the nearest double, and then its rounding error. Filled when first needed. */
const powers = new Float64Array(2 * (2 * MAX_EXPONENT + 1));

function fillPower(exponent: number, slot: number): void {
  powers[slot] = Number(`1e${exponent}`);
  const [digits, rawExponent] = powers[slot].toExponential(40).replace(".", "").split("e");
  const unit = Number(rawExponent) - 40;
  powers[slot + 1] = Number(`${10n ** BigInt(exponent - unit) - BigInt(digits)}e${unit}`);
}

/** (digits + fraction) × 10^exponent, worked to about 100 bits. NaN where that is too near a tie to round. */
function scaleByPowerOfTen(digits: number, fraction: number, exponent: number): number {
  if (exponent < -MAX_EXPONENT) return NaN;
  const slot = 2 * (exponent + MAX_EXPONENT);
  if (powers[slot] === 0) fillPower(exponent, slot);
  const power = powers[slot];
  const product = digits * power;
  const remainder = computeProductError(digits, power, product) + digits * powers[slot + 1] + fraction * power;
  const errorBound = product * 2 ** -85;
  return product + (remainder + errorBound) === product + (remainder - errorBound) ? product + remainder : NaN;
}

/** The exact rounding error of `product` (Dekker, 1971). */
function computeProductError(first: number, second: number, product: number): number {
  const firstHigh = getHighHalf(first);
  const secondHigh = getHighHalf(second);
  const firstLow = first - firstHigh;
  const secondLow = second - secondHigh;
  return firstHigh * secondHigh - product + firstHigh * secondLow + firstLow * secondHigh + firstLow * secondLow;
}

function getHighHalf(value: number): number {
  const scaledValue = value * (2 ** 27 + 1);
  return scaledValue - (scaledValue - value);
}
