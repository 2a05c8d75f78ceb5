import { computed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LruCache } from "../src/core/collections/memoization.ts";
import { type Diagnostic, InputError, toDiagnostic } from "../src/core/errors.ts";
import type { Scope } from "../src/core/view-state.ts";
import type { CallInput, CallName, CallRequest, CallResponse, Reply } from "../src/engine/protocol.ts";
import { activeRequests, connection, status } from "./connection.ts";
import { ActionLink, LocationLink } from "./links.tsx";
import { scope } from "./state.ts";

export interface RequestState<Value> {
  /** The latest response. It is retained while the next request is pending, to avoid flicker and scroll resets. */
  value?: Value;
  /** As `value`, but only if it belongs to the current request (possibly from before a reload). */
  currentValue?: Value;
  diagnostic?: Diagnostic;
  /** Present after the user cancelled. */
  retry?(): void;
}

export interface RequestOptions {
  /** Overrides properties of the view's scope. */
  scope?: Scope;
  /** If true, no request is sent. */
  skip?: boolean;
  /** The response contains source locations, so the request is repeated when source code changes. */
  dependsOnSources?: boolean;
}

const revision = computed(() => status.value.revision);
const sourcesRevision = computed(() => status.value.sourcesRevision);
/** Makes Back and Forward instant. */
const responseCache = new LruCache<string, Reply>(60);
let lastRequestId = 0;

function startRequest(request: CallRequest, onCancel?: () => void): { response: Promise<Reply>; cancel(): void } {
  const id = ++lastRequestId;
  const removeActivity = (): boolean => {
    const remaining = new Map(activeRequests.peek());
    const wasRunning = remaining.delete(id);
    if (wasRunning) activeRequests.value = remaining;
    return wasRunning;
  };
  const cancel = (): void => void (removeActivity() && connection.engine.cancel(id));
  const cancelByUser = (): void => {
    cancel();
    onCancel?.();
  };
  activeRequests.value = new Map(activeRequests.peek()).set(id, { cancel: cancelByUser });
  const response = connection.engine
    .sendRequest(id, request)
    .catch((error: unknown) => ({ diagnostic: toDiagnostic(error) }));
  return { response: response.finally(removeActivity), cancel };
}

/** Sends one request, for a user action. Throws an `InputError` if the response is an error. */
export async function sendRequest<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  scopeOverride?: Scope,
): Promise<CallResponse<Name>> {
  const response = await startRequest({ name, input, scope: { ...scope.peek(), ...scopeOverride } }).response;
  if (response.diagnostic) throw new InputError(response.diagnostic.message, response.diagnostic);
  return response.value as CallResponse<Name>;
}

/** Returns the engine's response, and updates it when the scope changes or on reload. Superseded requests are cancelled. */
export function useEngineCall<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  options: RequestOptions = {},
): RequestState<CallResponse<Name>> {
  const request: CallRequest = { name, input, scope: { ...scope.value, ...options.scope } };
  const requestKey = options.skip ? undefined : JSON.stringify(request);
  const key = `${revision.value} ${options.dependsOnSources ? sourcesRevision.value : ""} ${requestKey}`;
  const [attempt, setAttempt] = useState(0);
  const [latest, setLatest] = useState<{
    requestKey?: string;
    value?: unknown;
    diagnostic?: Diagnostic;
    cancelled?: boolean;
  }>({});

  useLayoutEffect(() => {
    if (requestKey === undefined) return undefined;
    const cached = responseCache.get(key);
    if (cached) return void setLatest({ requestKey, ...cached });
    let isActive = true;
    const { response, cancel } = startRequest(request, () => {
      isActive = false;
      setLatest({ requestKey, diagnostic: { message: "Cancelled." }, cancelled: true });
    });
    void response.then((result) => {
      if (!isActive) return;
      if (!result.diagnostic) responseCache.set(key, result);
      setLatest({ requestKey, ...result });
    });
    return () => {
      isActive = false;
      cancel();
    };
  }, [key, attempt]);

  if (requestKey === undefined) return {};
  const value = latest.value as CallResponse<Name> | undefined;
  if (latest.requestKey !== requestKey) return { value };
  return {
    value,
    currentValue: value,
    diagnostic: latest.diagnostic,
    retry: latest.cancelled ? () => setAttempt(attempt + 1) : undefined,
  };
}

/** Renders `children` once `request` has a value, or the error if it failed. */
export function AsyncContent<Value>({
  request,
  children,
}: {
  request: RequestState<Value>;
  children(value: Value): ComponentChildren;
}): ComponentChildren {
  if (request.diagnostic) return <ErrorNotice diagnostic={request.diagnostic} retry={request.retry} />;
  return request.value === undefined ? null : children(request.value);
}

export function ErrorNotice({ diagnostic, retry }: { diagnostic: Diagnostic; retry?(): void }): JSX.Element {
  return (
    <p class="notice" role="status">
      {diagnostic.message}{" "}
      {diagnostic.file && <LocationLink location={{ file: diagnostic.file, line: diagnostic.line }} />}
      {retry && <ActionLink onClick={retry}>Try again</ActionLink>}
    </p>
  );
}
