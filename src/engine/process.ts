// The entry point of the engine's own process, which the editor forks for each open experiment.
import { createBirpc } from "birpc";
import { Engine } from "./engine.ts";
import type { EngineEvents, EngineService } from "./protocol.ts";
import { createReply } from "./reply.ts";

/** Above this resident set size, a load is followed by a full garbage collection. */
const GC_THRESHOLD_BYTES = 800e6;

let engine: Engine;
const activeRequests = new Map<number, AbortController>();

const service: EngineService = {
  start(options) {
    engine = new Engine(options, (kind) => void editor.changed(kind));
  },
  async load(files, options) {
    const result = await engine.load(files, options);
    // The garbage collector does not count shared memory, so it would not free the columns of earlier loads by itself.
    if (process.memoryUsage.rss() > GC_THRESHOLD_BYTES) setTimeout(() => globalThis.gc?.(), 1000).unref();
    return result;
  },
  async sendRequest(id, { name, scope, input }) {
    const controller = new AbortController();
    activeRequests.set(id, controller);
    // Yields to the event loop, so that a queued message can cancel this request before it starts.
    await new Promise(setImmediate);
    const reply = await createReply(() =>
      engine.sendRequest(name, scope, input, {
        signal: controller.signal,
        progress: (progress) => void editor.progress(id, progress),
      }),
    );
    activeRequests.delete(id);
    return reply;
  },
  cancel: (id) => activeRequests.get(id)?.abort(),
  editSources: (edits) => engine.editSources(edits),
};

const editor = createBirpc<EngineEvents, EngineService>(service, {
  post: (message) => process.connected && process.send?.(message),
  on: (listener) => process.on("message", listener),
  eventNames: ["progress", "changed"],
});

// The editor has exited or disconnected. Closing the engine removes the database's temporary directory.
process.on("disconnect", () => {
  for (const controller of activeRequests.values()) controller.abort();
  void Promise.resolve(engine?.close()).finally(() => process.exit());
});
