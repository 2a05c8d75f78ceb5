import type { DataFile } from "../files/data-file.ts";
import { describeUnsupportedFormat } from "../files/signatures.ts";
import { ColumnTable, type TableParts } from "../tables/table.ts";
import { isBitext, readBitext } from "./bitext.ts";
import { readDelimited } from "./delimited/read.ts";
import { isFastTextFormat, readFastText } from "./fasttext.ts";
import { isIndicatorMatrix, readIndicatorMatrix } from "./indicator-matrix.ts";
import { isJson, readJson } from "./json.ts";
import { isLabelStudioExport, readLabelStudio } from "./label-studio.ts";
import { readNpy } from "./npy.ts";
import { readParquet } from "./parquet.ts";
import type { TableContext } from "./table-context.ts";
import { readXml } from "./xml.ts";

/** The file format starts with its name, and the stream format with a continuation marker. */
const ARROW_SIGNATURE = /^(ARROW1\0|\xff{4})/;

/** Whether text is in a format that names its own columns or is rejected, and so cannot be a bare list. */
export function isSelfDescribing(head: string): boolean {
  const isRecords = /^(\{\s*"|\[\s*[{\n])/.test(head.trimStart());
  const isOneList = isJson(head) && !head.trim().includes("\n");
  const isBinary = !head || /^(PAR1|.NUMPY)/.test(head) || describeUnsupportedFormat(head) !== undefined;
  return isBinary || isRecords || isOneList || isXml(head) || isFastTextFormat(head) || isBitext(head);
}

function isXml(head: string): boolean {
  return /^\s*<(\?xml|!|[\w:-]+[^<>]*>\s*<|example\s)/i.test(head);
}

/** The content decides the format, never the extension. */
export async function readFile(file: DataFile, context: TableContext): Promise<ColumnTable> {
  return new ColumnTable(await readTableParts(file, context));
}

async function readTableParts(file: DataFile, context: TableContext): Promise<TableParts> {
  const start = await file.readSignature();
  if (start.startsWith("PAR1")) return readParquet([file], { file: file.path, name: file.name }, context.database);
  if (start.startsWith("\x93NUMPY")) return readNpy(file);
  if (ARROW_SIGNATURE.test(start)) return (await import("./arrow.ts")).readArrow(file);
  const unsupported = describeUnsupportedFormat(start);
  if (unsupported) throw file.createInputError(unsupported);
  if (start.startsWith("PK\x03\x04")) return (await import("./xlsx.ts")).readXlsx(file, context);
  const head = await file.readHead();
  if (!head && start.includes("\0")) throw await file.createDecodingError();
  if (!head.trim()) throw file.createInputError("the file is empty.");
  if (/^(```|\/\/).*\s+[[{]\s*[{"]/.test(head)) {
    throw file.createInputError("JSON has no comments or Markdown fences. Remove this line.", {
      line: 1,
      excerpt: head.split("\n")[0],
    });
  }
  const labelStudioExport = isLabelStudioExport(head) && (await readLabelStudio(file, context.namedColumns));
  if (labelStudioExport) return labelStudioExport;
  if (isJson(head)) return readJson(file, head, context);
  if (isXml(head)) return readXml(file);
  if (isFastTextFormat(head)) return readFastText(file);
  if (isBitext(head)) return readBitext(file);
  if (isIndicatorMatrix(head)) return readIndicatorMatrix(file);
  return readDelimited(file, head, context);
}
