import type { JSX } from "preact";
import { formatCoverage } from "../../src/core/text/format.ts";
import "./coverage.css";

/** Shown beside a metric that is computed on only `fraction` of the examples. */
export function CoverageNote({ fraction }: { fraction: number | undefined }): JSX.Element | null {
  if (fraction === undefined) return null;
  return (
    <>
      {" "}
      <span class="coverage" title="This metric leaves out the examples that have no prediction, or no score">
        {formatCoverage(fraction)}
      </span>
    </>
  );
}
