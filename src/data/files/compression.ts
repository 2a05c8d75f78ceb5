import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip, createZstdDecompress } from "node:zlib";

export type Compression = "gzip" | "Zstandard";

const ZSTD_MAGIC = 0xfd2fb528;
const RLE_BLOCK = 1;

function isSkippableFrame(magic: number): boolean {
  return magic >>> 4 === 0x184d2a5;
}

/** `signature` is the first four bytes of a file. */
export function detectCompression(signature: Buffer): Compression | undefined {
  if (signature.readUInt16BE() === 0x1f8b) return "gzip";
  const magic = signature.readUInt32LE();
  return magic === ZSTD_MAGIC || isSkippableFrame(magic) ? "Zstandard" : undefined;
}

/** Fails with the code `Z_BUF_ERROR` if the file is truncated. */
export function createDecompressionStream(
  path: string,
  compression: Compression,
  chunkSize: number,
): AsyncIterable<Buffer> {
  return compression === "gzip"
    ? pipeline(createReadStream(path, { highWaterMark: chunkSize }), createGunzip({ chunkSize }), () => {})
    : pipeline(readZstdBlocks(path), createZstdDecompress({ chunkSize }), () => {});
}

/**
 * Yields the frames of a Zstandard file (RFC 8878, section 3.1), one header or block at a time. Node 22 needs this: its
 * decoder reports no error for a truncated frame, and ignores the rest of the file if a frame ends inside a chunk.
 */
function* readZstdBlocks(path: string): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  let position = 0;
  function readBytes(length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(descriptor, bytes, 0, length, position) < length)
      throw Object.assign(new Error("unexpected end of file"), { code: "Z_BUF_ERROR" });
    position += length;
    return bytes;
  }

  try {
    while (readSync(descriptor, Buffer.alloc(1), 0, 1, position) > 0) {
      const magic = readBytes(4);
      if (isSkippableFrame(magic.readUInt32LE())) {
        const length = readBytes(4).readUInt32LE();
        position += length;
        continue;
      }
      if (magic.readUInt32LE() !== ZSTD_MAGIC)
        throw Object.assign(new Error(`no Zstandard frame starts at byte ${position - 4}`), { code: "Z_DATA_ERROR" });
      const flags = readBytes(1);
      yield Buffer.concat([magic, flags, readBytes(getHeaderLength(flags[0]))]);
      const checksumLength = flags[0] & 4;
      for (let isLast = false; !isLast;) {
        const header = readBytes(3);
        const bits = header.readUIntLE(0, 3);
        isLast = (bits & 1) === 1;
        const length = ((bits >> 1) & 3) === RLE_BLOCK ? 1 : bits >> 3;
        yield Buffer.concat([header, readBytes(length + (isLast ? checksumLength : 0))]);
      }
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The length of the window descriptor, dictionary id and content size that follow a frame's `flags`. */
function getHeaderLength(flags: number): number {
  const singleSegment = (flags >> 5) & 1;
  return 1 - singleSegment + [0, 1, 2, 4][flags & 3] + [singleSegment, 2, 4, 8][flags >> 6];
}
