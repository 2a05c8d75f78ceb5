import { diagnoseError } from "../core/errors.ts";
import type { Reply } from "./protocol.ts";

/** Never throws: returns the value of `call`, or its error as a diagnostic. */
export async function createReply<Value>(call: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await call() };
  } catch (error) {
    return { diagnostic: diagnoseError(error) };
  }
}
