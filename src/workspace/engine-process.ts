import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { type BirpcReturn, createBirpc } from "birpc";
import type { EngineEvents, EngineOptions, EngineService } from "../engine/protocol.ts";

/** How long a disconnected process may keep running before it is killed. */
const KILL_TIMEOUT_MS = 2000;

export interface EngineListener extends EngineEvents {
  log(text: string): void;
  /** The process exited unexpectedly. Every pending request has been rejected. */
  onCrash(reason: string): void;
}

/** A running engine. */
export interface EngineConnection {
  readonly service: Pick<BirpcReturn<EngineService, EngineEvents>, "load" | "sendRequest" | "cancel" | "editSources">;
  dispose(): void;
}

/** An engine in a process of its own, so that a huge or broken file can neither freeze nor crash the editor. */
export class EngineProcess implements EngineConnection {
  readonly service: BirpcReturn<EngineService, EngineEvents>;
  private readonly child: ChildProcess;
  private hasEnded = false;

  constructor(options: EngineOptions, listener: EngineListener) {
    // The host's own flags, such as its inspector port, must not be inherited.
    const child = fork(join(options.assets, "engine.cjs"), {
      serialization: "advanced",
      silent: true,
      execArgv: ["--expose-gc"],
      env: { ...process.env, NODE_COMPILE_CACHE: join(options.assets, "compiled") },
    });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (data: Buffer) => listener.log(String(data)));

    const events: EngineEvents = { progress: listener.progress, changed: listener.changed };
    this.service = createBirpc<EngineService, EngineEvents>(events, {
      // A failed send is followed by the exit, which is what gets reported.
      post: (message) => child.send(message, () => {}),
      on: (handler) => child.on("message", handler),
      eventNames: ["start", "cancel"],
      timeout: -1,
    });
    const handleExit = (reason: string): void => {
      if (this.hasEnded) return;
      this.hasEnded = true;
      this.service.$close(new Error(`The engine stopped (${reason}).`));
      listener.onCrash(reason);
    };
    child.on("error", (error) => handleExit(error.message));
    child.on("exit", (code, signal) => handleExit(signal ?? `exit status ${code}`));
    void this.service.start(options);
  }

  dispose(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.service.$close(new Error("The engine was stopped."));
    const timer = setTimeout(() => this.child.kill("SIGKILL"), KILL_TIMEOUT_MS);
    this.child.once("exit", () => clearTimeout(timer));
    if (this.child.connected) this.child.disconnect();
  }
}
