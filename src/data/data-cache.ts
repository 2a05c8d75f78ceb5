import { Cache } from "./files/cache.ts";
import type { AllowedDirectories } from "./files/paths.ts";
import { FileReader, type Loaders } from "./reader.ts";
import { Database } from "./tables/database.ts";
import type { Experiment, Reader } from "./types.ts";

/** State shared between loads: the database, and the cached tables and results of unchanged files. */
export class DataCache {
  private readonly allowedDirectories: AllowedDirectories;
  private readonly cache = new Cache();
  private readonly loaders: Loaders;

  constructor(options: { allowedDirectories?: readonly string[]; runInThread?: Loaders["runInThread"] } = {}) {
    this.loaders = { database: new Database(), runInThread: options.runInThread };
    this.allowedDirectories = options.allowedDirectories;
  }

  createReader(experiment: Experiment): Reader {
    return new FileReader(experiment, this.allowedDirectories, this.cache, this.loaders);
  }

  close(): Promise<void> {
    this.cache.clear();
    return this.loaders.database.close();
  }
}
