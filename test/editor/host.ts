import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer, type Server } from "node:net";
import { join } from "node:path";
import type * as vscode from "vscode";

const { createRpcChannel } = createRequire(import.meta.url)("./bridge/channel.cjs");

/** Sent as source text, so it cannot use closure variables. Its argument and result are serialized as JSON. */
export type HostFunction<Argument, Result> = (api: typeof vscode, argument: Argument) => Result | PromiseLike<Result>;

/** The driver's end of the bridge extension, which connects each time that an extension host starts. */
export class Host {
  readonly socketPath: string;
  private readonly server: Server;
  private remote?: { evaluate(source: string, argument: unknown): Promise<unknown> };

  constructor(privateDirectory: string) {
    this.socketPath = join(privateDirectory, "bridge.sock");
    this.server = createServer().listen(this.socketPath).unref();
  }

  /** Resolves when the next extension host is up, by which time every extension has registered. */
  async waitForStart(): Promise<void> {
    const [socket] = await once(this.server, "connection", { signal: AbortSignal.timeout(120_000) });
    this.remote = await createRpcChannel(socket, {});
  }

  async evaluate<Argument, Result>(fn: HostFunction<Argument, Result>, argument?: Argument): Promise<Result> {
    try {
      return (await this.remote?.evaluate(String(fn), argument)) as Result;
    } catch (error) {
      throw new Error(`In the extension host: ${error}`);
    }
  }

  close(): void {
    this.server.close();
  }
}
