import { createHash, randomUUID } from "node:crypto";
import { getFileFingerprint } from "../../file-fingerprint.ts";
import { tryStat } from "./paths.ts";

/** File times have a coarse resolution: a file changed this recently could change again and keep its times. */
const TIME_RESOLUTION_MS = 20;

/** A cache key that is equal for two calls only if none of `files` changed between them. */
export function hashFileFingerprints(files: Iterable<string>): string {
  const hash = createHash("sha1");
  for (const file of files) {
    const stats = tryStat(file);
    if (stats && Math.abs(Date.now() - stats.ctimeMs) < TIME_RESOLUTION_MS) return randomUUID();
    hash.update(`${file}\0${getFileFingerprint(stats)}\0`);
  }
  return hash.digest("hex");
}

interface Entry {
  value: Promise<unknown>;
  users: Set<object>;
  free(): Promise<void>;
}

/** Values that loads share. One is kept while an open load uses it, or the latest load did. */
export class Cache {
  private readonly entries = new Map<string, Entry>();
  private readonly closed = new WeakSet<object>();
  private latest: object | undefined;

  open(user: object): void {
    this.latest = user;
  }

  get<Value>(
    user: object,
    key: string,
    compute: () => Promise<Value>,
    free?: (value: Value) => Promise<void>,
  ): Promise<Value> {
    let entry = this.entries.get(key);
    if (!entry) {
      const value = compute();
      value.catch(() => this.entries.delete(key));
      entry = { value, users: new Set(), free: () => value.then(free, () => {}) };
      this.entries.set(key, entry);
    }
    entry.users.add(user);
    return entry.value as Promise<Value>;
  }

  /** The keys that start with `prefix`, each with its value, which may still be rejected. */
  listEntries<Value>(prefix: string): [key: string, value: Promise<Value>][] {
    return [...this.entries]
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, { value }]) => [key, value as Promise<Value>]);
  }

  async close(user: object): Promise<void> {
    this.closed.add(user);
    const unused: Entry[] = [];
    for (const [key, entry] of this.entries) {
      for (const other of entry.users) if (other !== this.latest && this.closed.has(other)) entry.users.delete(other);
      if (entry.users.size === 0 && this.entries.delete(key)) unused.push(entry);
    }
    await Promise.all(unused.map((entry) => entry.free()));
  }

  clear(): void {
    this.entries.clear();
    this.latest = undefined;
  }
}
