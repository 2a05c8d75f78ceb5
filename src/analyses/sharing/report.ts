import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeAtomically from "write-file-atomic";
import type { Recording } from "../../core/recording.ts";
import { toPortableJson } from "../../core/text/portable-json.ts";
import type { HasAssets } from "../context.ts";
import type { ExampleListItem } from "../examples.ts";
import type { Summary } from "../summary.ts";
import { createReportSummary, getDisclosure, removeDirectories } from "./disclosure.ts";
import { checkOutput } from "./output.ts";
import { recordModel } from "./recorder.ts";
import type { RecordingContext } from "./reply-recorder.ts";
import { escapeForScript, getByteLength } from "./reply-recorder.ts";
import { describeScope } from "./scope-description.ts";

// These limits are for all models together, so that the page can be mailed and opens at once.
const MAX_EXAMPLES = 2000;
export const MAX_REPORT_BYTES = 15e6;
/** Reserved for the markup, and for each model's entries that are recorded whatever their size. */
const OVERHEAD_BYTES = 10_000;

export type ReportRecording = Recording<Summary, ExampleListItem>;

export interface ReportRequest {
  file: string;
  /** The most examples to embed for each model. With 0, the report has no text of the data. */
  examples?: number;
}

/** Writes one page that needs nothing else, and says how many examples it embeds. */
export async function exportReport(
  context: RecordingContext & HasAssets,
  { file, examples }: ReportRequest,
): Promise<number> {
  await checkOutput(context, file);
  const [script, style] = await Promise.all(
    ["report.js", "report.css"].map((name) => readFile(join(context.assets, name), "utf8")),
  );
  const disclosure = getDisclosure(context, examples);
  const summary = createReportSummary(context, disclosure);
  const first = summary.models.length > 0 ? context.model.source.name : undefined;
  summary.models.sort((one, other) => Number(other.name === first) - Number(one.name === first));
  const names = first === undefined ? [undefined] : summary.models.map(({ name }) => name);
  const scopeDescription = await describeScope(context);
  const fixedBytes = Buffer.byteLength(script + style) + getByteLength([summary, scopeDescription]);
  const limits = {
    maxExamples: examples ?? Math.ceil(MAX_EXAMPLES / names.length),
    maxBytes: (MAX_REPORT_BYTES - fixedBytes) / names.length - OVERHEAD_BYTES,
    isExampleCountExact: examples !== undefined,
  };

  const models: ReportRecording["models"] = [];
  for (const model of names) {
    // A filter such as `suspect` selects other rows for each model. Every model is reported on those of the first.
    models.push(
      await recordModel(await context.within({ ...context.scope, model, filterModel: first }), disclosure, limits),
    );
  }
  const embedded = new Set(models.flatMap((part) => part.examples.map(({ row }) => row))).size;
  const recording: ReportRecording = {
    summary,
    scopeDescription,
    omitsText: disclosure === "none",
    examples: { total: context.rows.length, embedded },
    models,
  };
  await writeAtomically(file, renderPage(script, style, recording));
  return embedded;
}

function renderPage(script: string, style: string, recording: ReportRecording): string {
  const formatCspHash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${formatCspHash(script)}; style-src ${formatCspHash(style)} ${formatCspHash("")}; font-src data:; img-src data:`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Offdiag report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<script type="application/json" id="recording">${escapeForScript(toPortableJson(recording, removeDirectories))}</script>
<script>${script}</script>
</body>
</html>
`;
}
