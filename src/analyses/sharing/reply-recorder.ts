import { toDiagnostic } from "../../core/errors.ts";
import { getRequestKey, type RecordedResponse } from "../../core/recording.ts";
import { toPortableJson } from "../../core/text/portable-json.ts";
import type { AnalysisContext, HasJobs, HasQueries, HasSources, HasStorage } from "../context.ts";
import { type Disclosure, redactMessage } from "./disclosure.ts";

/** What the calls that a report records use, all together. */
export type RecordingContext = AnalysisContext & HasQueries & HasJobs & HasStorage & HasSources;

export type RecordedEntry = [key: string, reply: RecordedResponse];

/** The size of `value` in the page, where each "<" is a six-byte escape. */
export function getByteLength(value: unknown): number {
  return Buffer.byteLength(escapeForScript(toPortableJson(value))) + 1;
}

export function escapeForScript(json: string): string {
  return json.replaceAll("<", "\\u003c");
}

/** Turns responses, and the errors thrown in place of them, into the entries of a recording. */
export class ReplyRecorder {
  readonly context: RecordingContext;
  readonly disclosure: Disclosure;

  constructor(context: RecordingContext, disclosure: Disclosure) {
    this.context = context;
    this.disclosure = disclosure;
  }

  /** Records the response of the task's own call `name`, as `restrict` returns it. */
  createTaskEntry(name: string, input?: object, restrict = (response: unknown) => response): Promise<RecordedEntry> {
    const { context } = this;
    return this.createEntry(name, input, async () =>
      restrict(await context.dataset.calls[name](context, input as never)),
    );
  }

  async createEntry(name: string, input: object | undefined, getResponse: () => unknown): Promise<RecordedEntry> {
    const key = getRequestKey(name, input);
    try {
      return [key, { value: await getResponse() }];
    } catch (error) {
      const message = redactMessage(this.context, this.disclosure, toDiagnostic(error).message);
      return [
        key,
        { diagnostic: { message: message ?? "This could not be computed. Open the experiment for the reason." } },
      ];
    } finally {
      this.context.signal.throwIfAborted();
    }
  }
}
