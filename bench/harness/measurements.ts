import { availableParallelism, cpus, totalmem } from "node:os";

export interface Measurement {
  /** What was measured, on what input. */
  name: string;
  value: number;
  /** Less is better in each of these. */
  unit: "s" | "ms" | "MB";
  maxValue?: number;
  /** The same job by another tool, measured in this run. `minSpeedup` is the target ratio. */
  peer?: { name: string; value: number; minSpeedup?: number };
}

const measurements: Measurement[] = [];

function formatAmount(value: number, unit: string): string {
  return `${Number(value.toPrecision(3))} ${unit}`;
}

function formatCells({ name, value, unit, maxValue, peer }: Measurement): string[] {
  const targets = [];
  if (maxValue !== undefined) targets.push({ text: `≤ ${formatAmount(maxValue, unit)}`, met: value <= maxValue });
  if (peer?.minSpeedup !== undefined)
    targets.push({ text: `≥ ${peer.minSpeedup}×`, met: peer.value / value >= peer.minSpeedup });
  return [
    name,
    formatAmount(value, unit),
    peer ? `${peer.name}: ${formatAmount(peer.value, unit)}` : "",
    peer ? `${(peer.value / value).toFixed(1)}×` : "",
    targets.map(({ text, met }) => `${text} ${met ? "met" : "MISSED"}`).join(", "),
  ];
}

/** Adds a line to the table that ends the run. */
export function reportMeasurement(measurement: Measurement): void {
  measurements.push(measurement);
  console.log(`  ${formatCells(measurement).filter(Boolean).join("   ")}`);
}

/** Everything reported so far, as Markdown, with the machine. */
export function formatMeasurementTable(): string {
  const header = ["benchmark", "measured", "peer", "ratio", "target"];
  const rows = measurements.map(formatCells);
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const lines = [header, widths.map((width) => "-".repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`,
  );
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${lines.join("\n")}\n\n${machine}, ${process.platform}, Node ${process.versions.node}`;
}
