type NumberArray = Int32Array | Uint32Array | Float64Array;

/** Returns `numbers` if it has at least `length` items, or else a copy at least twice as long, with the same buffer type. */
export function ensureCapacity<ArrayType extends NumberArray>(numbers: ArrayType, length: number): ArrayType {
  if (length <= numbers.length) return numbers;
  const BufferClass = numbers.buffer.constructor as new (size: number) => ArrayBufferLike;
  const ArrayClass = numbers.constructor as new (buffer: ArrayBufferLike) => ArrayType;
  const larger = new ArrayClass(new BufferClass(Math.max(length, 2 * numbers.length) * numbers.BYTES_PER_ELEMENT));
  larger.set(numbers);
  return larger;
}
