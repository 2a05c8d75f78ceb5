// Formats that Offdiag does not read, recognized by their first bytes so that the error can name them.

export const EXPORT_ADVICE = "Export the table as CSV, JSON Lines or Parquet.";
const DECOMPRESS_ADVICE = "Decompress it, or use gzip or Zstandard.";
const NPY_ADVICE = "Save the array with numpy.save, or the table as CSV.";

/** `pattern` is matched against the first bytes, decoded as Latin-1. */
const signatures: [pattern: string, format: string, advice: string][] = [
  ["version https://git-lfs", "a Git LFS pointer, not the data", 'Fetch the data with "git lfs pull".'],
  ["SQLite format 3\0", "an SQLite database", EXPORT_ADVICE],
  [".{8}DUCK.\0", "a DuckDB database", EXPORT_ADVICE],
  ["\x80\x02\x8a\x0al\xfc\x9cF", "a PyTorch file", NPY_ADVICE],
  ["PK\x03\x04.{26}[^\0]*/data\\.pkl", "a PyTorch file", NPY_ADVICE],
  ["PK\x03\x04.{26}[^\0]*\\.npy", "a NumPy .npz archive", NPY_ADVICE],
  ['.{4}\0{4}\\{"', "a safetensors file", NPY_ADVICE],
  ["\x80[\x02-\x05]", "a Python pickle", EXPORT_ADVICE],
  ["\xd0\xcf\x11\xe0", "an Excel 97-2003 workbook (.xls) or an encrypted Office file", "Save it as .xlsx or CSV."],
  ["PK\x03\x04.{26}mimetypeapplication/vnd\\.oasis", "an OpenDocument file", "Save it as .xlsx or CSV."],
  ["\x89HDF\r\n", "an HDF5 file", EXPORT_ADVICE],
  ["MATLAB \\d\\.\\d MAT-file", "a MATLAB file", EXPORT_ADVICE],
  ["(RD[XAB][23]\n|X\n\0\0\0[\x02\x03])", "an R data file (RDS or RData)", EXPORT_ADVICE],
  ["<stata_dta>", "a Stata file", EXPORT_ADVICE],
  ["\\$FL[23]@", "an SPSS file", EXPORT_ADVICE],
  ["Obj\x01", "an Avro file", EXPORT_ADVICE],
  ["ORC[\0-\x08\x11]", "an ORC file", EXPORT_ADVICE],
  ["FEA1\0", "a Feather version 1 file", "Save it as Feather version 2, or as Parquet."],
  ["%PDF-", "a PDF document", EXPORT_ADVICE],
  ["(\x89PNG|\xff\xd8\xff|GIF8[79]a)", "an image", EXPORT_ADVICE],
  [".{257}ustar[ \0]", "a tar archive", "Extract it."],
  ["7z\xbc\xaf", "a 7-Zip archive", "Extract it."],
  ["\xfd7zXZ", "compressed with xz", DECOMPRESS_ADVICE],
  ["BZh\\d1AY&SY", "compressed with bzip2", DECOMPRESS_ADVICE],
  ["\x04\x22\x4d\x18", "compressed with LZ4", DECOMPRESS_ADVICE],
];

/** How many bytes of a file identify its format. */
export const SIGNATURE_LENGTH = 512;

/** The error message for a file that starts with `start`, or undefined if no unsupported format does. */
export function describeUnsupportedFormat(start: string): string | undefined {
  const match = signatures.find(([pattern]) => new RegExp(`^${pattern}`, "s").test(start));
  return match && `this is ${match[1]}. ${match[2]}`;
}

/** Whether `start` has control bytes that text does not have, in an 8-bit encoding or as UTF-16 in a Latin script. */
export function isBinary(start: string): boolean {
  const codes = Array.from(start, (character) => character.charCodeAt(0));
  const nulCounts = [0, 1].map((parity) => codes.filter((code, index) => code === 0 && index % 2 === parity).length);
  const isUtf16 = Math.max(...nulCounts) > 10 * Math.min(...nulCounts);
  return !isUtf16 && start.includes("\0") && codes.some((code) => code > 0 && code < 9);
}
