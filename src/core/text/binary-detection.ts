/** File signatures, as they appear in the decoded text. */
const SIGNATURES: [RegExp, string][] = [
  [/^GIF8[79]a/, "GIF image"],
  [/^.PNG\r\n/s, "PNG image"],
  [/^\uFFFD{2}.{2,4}(JFIF|Exif)/s, "JPEG image"],
  [/^RIFF.{1,4}WEBP/s, "WebP image"],
  [/^%PDF-/, "PDF document"],
  [/^PK\p{Cc}{2}/u, "ZIP archive"],
];

const SAMPLE_LENGTH = 1000;
/** About 10% of random bytes are control characters; text decoded with the wrong encoding has none. */
const MIN_CONTROL_FRACTION = 0.03;

/** Returns the kind of binary file that `text` was decoded from, or undefined if it is text. */
export function detectBinaryKind(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controlCount = sample.match(/[^\P{Cc}\s\x80-\x9f]/gu)?.length ?? 0;
  if (controlCount === 0) return undefined;
  const kind = SIGNATURES.find(([signature]) => signature.test(sample))?.[1];
  return kind ?? (controlCount > 3 && controlCount > MIN_CONTROL_FRACTION * sample.length ? "binary data" : undefined);
}
