import type { Interpretation } from "./column-mapping.ts";
import type { SourceLocation } from "./source-location.ts";

export type Role = "id" | "text" | "time" | "gold" | "prediction" | "scores";

/** An action that the editor offers, as a button, to resolve an `InputError`. */
export type QuickFix =
  /** `model` is absent for a column of the examples file. */
  | { kind: "column"; role: Role; candidates: string[]; model?: string }
  | { kind: "labels"; count: number; known: string[] }
  | { kind: "encoding"; file: string }
  | { kind: "unlabelled"; value: string }
  | { kind: "examples" };

/** An error or a warning. `message` is self-contained: it names the file, the line and the reason. */
export interface Diagnostic extends Partial<SourceLocation> {
  message: string;
  /** The offending source line, truncated to a readable length. */
  excerpt?: string;
  /** Selects the examples concerned. */
  query?: string;
  /** The offsets of the error in a query. */
  range?: [start: number, end: number];
  fix?: QuickFix;
  /** True for a bug in Offdiag, which no change to the input is expected to fix. */
  isInternal?: boolean;
  /** True if `file` has no ids and fewer rows than the examples, as it does while it is being written. */
  isPartialFile?: boolean;
  /** Present if the input is ambiguous: each way to read it. */
  interpretations?: Interpretation[];
  /** The message without its advice on command-line options, for the role editor. */
  reason?: string;
}

/** The input is invalid or ambiguous. Any other error type indicates a bug in Offdiag. */
export class InputError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(message: string, details: Omit<Diagnostic, "message"> = {}) {
    super(message);
    this.diagnostic = { ...details, message };
  }
}

/** Converts any thrown value to serializable data, which can cross a process boundary. */
export function toDiagnostic(error: unknown): Diagnostic {
  if (error instanceof InputError) return error.diagnostic;
  return { message: error instanceof Error ? error.message : String(error) };
}

export function isAbortError(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}

/**
 * As `toDiagnostic`, for the outermost `catch` of Offdiag's computations. An error other than an `InputError`, a
 * cancellation or a failed system call is marked as internal, and logged with its stack.
 */
export function diagnoseError(error: unknown): Diagnostic {
  const diagnostic = toDiagnostic(error);
  if (error instanceof InputError || isAbortError(error) || (error instanceof Error && "syscall" in error))
    return diagnostic;
  console.error(error);
  return { message: `Internal error in Offdiag, not a fault in the input: ${diagnostic.message}`, isInternal: true };
}
