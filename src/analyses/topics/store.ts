import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { StoredTopicFit, TopicFitSettingsJson } from "../../api/storage.ts";
import type { Fit, FitRequest } from "./fitting.ts";

/** Increment this whenever the same request would produce a different fit. */
const VERSION = 1;
const MAX_STORED_FITS = 4;

/** Fits on disk, named by what was fitted. They only save time, so one that cannot be read or written is no error. */
export class FitStore {
  private readonly directory: string;

  constructor(storage: string) {
    this.directory = join(storage, "topics");
  }

  async isEmpty(): Promise<boolean> {
    return (await readdir(this.directory).catch(() => [])).length === 0;
  }

  read(request: FitRequest): Promise<Fit | undefined> {
    return readFile(this.getPath(request))
      .then((bytes): Fit => {
        const stored: StoredTopicFit = deserialize(bytes);
        return { theta: stored.theta, phi: stored.phi };
      })
      .catch(() => undefined);
  }

  async write(request: FitRequest, fit: Fit): Promise<void> {
    try {
      const { default: writeAtomically } = await import("write-file-atomic");
      await mkdir(this.directory, { recursive: true });
      const stored: StoredTopicFit = { theta: fit.theta, phi: fit.phi };
      await writeAtomically(this.getPath(request), serialize(stored), { fsync: false });
      const paths = (await readdir(this.directory)).map((name) => join(this.directory, name));
      const files = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
      for (const { path } of files.sort((first, second) => second.time - first.time).slice(MAX_STORED_FITS))
        await rm(path);
    } catch {
      // The topics will be fitted again next time.
    }
  }

  private getPath({ terms, method, count, seed }: FitRequest): string {
    const settings: TopicFitSettingsJson = { method, count, seed };
    const hash = createHash("sha1").update(JSON.stringify([VERSION, settings, terms.names]));
    return join(this.directory, hash.update(terms.offsets).update(terms.codes).update(terms.values).digest("hex"));
  }
}
