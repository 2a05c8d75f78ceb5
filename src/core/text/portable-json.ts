// JSON that preserves typed arrays, NaN included, as `{ "$array": "Int32Array", "values": "3,1,2" }`.
const typedArrayClasses = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
};

export function toPortableJson(
  value: unknown,
  replacer?: (key: string, item: unknown, container: unknown) => unknown,
): string {
  return JSON.stringify(value, function (this: unknown, key, item: unknown) {
    if (ArrayBuffer.isView(item)) return { $array: item.constructor.name, values: (item as Float64Array).join() };
    return replacer ? replacer(key, item, this) : item;
  });
}

export function fromPortableJson(text: string): unknown {
  const reviveValue = (item: unknown): unknown => {
    if (typeof item !== "object" || item === null) return item;
    const { $array, values } = item as { $array?: keyof typeof typedArrayClasses; values?: unknown };
    if ($array && Object.hasOwn(typedArrayClasses, $array) && typeof values === "string") {
      return new typedArrayClasses[$array](values ? values.split(",").map(Number) : []);
    }
    // A reviver would be called for each of a million ids.
    return Array.isArray(item)
      ? item.map(reviveValue)
      : Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, reviveValue(inner)]));
  };
  return reviveValue(JSON.parse(text));
}
