import { join, resolve } from "node:path";
import { type Diagnostic, InputError } from "../core/errors.ts";
import { getPathKey, parseSheetPath, toPortablePath } from "../paths.ts";
import { type Cache, hashFileFingerprints } from "./files/cache.ts";
import { DataFile } from "./files/data-file.ts";
import * as paths from "./files/paths.ts";
import { readFile } from "./formats/formats.ts";
import { readListing } from "./formats/listing.ts";
import type { TableContext } from "./formats/table-context.ts";
import { listConfiguredColumnKeys } from "./joining/column-names.ts";
import { selectTableKey } from "./tables/reuse.ts";
import type { ColumnTable } from "./tables/table.ts";
import type { Experiment, Reader, Table } from "./types.ts";

/** The database and the worker threads that read large files. */
export type Loaders = Pick<TableContext, "database" | "runInThread">;

export class FileReader implements Reader {
  readonly experiment: Experiment;
  readonly paths = new Set<string>();
  readonly warnings: Diagnostic[] = [];
  private readonly allowedDirectories: paths.AllowedDirectories;
  private readonly cache: Cache;
  private readonly loaders: Loaders;
  private readonly tables = new Map<string, Promise<Table>>();

  constructor(experiment: Experiment, allowedDirectories: paths.AllowedDirectories, cache: Cache, loaders: Loaders) {
    this.experiment = experiment;
    this.allowedDirectories = allowedDirectories;
    this.cache = cache;
    this.loaders = loaders;
    cache.open(this);
    for (const path of experiment.watchedDirectories ?? []) this.paths.add(path);
  }

  warn(warning: Diagnostic): void {
    if (!this.warnings.some(({ message }) => message === warning.message)) this.warnings.push(warning);
  }

  locate(path: string): string {
    const { directory } = this.experiment;
    const absolute = paths.resolveAllowedPath(directory, path, this.allowedDirectories);
    const isGlob = paths.isGlob(directory, path) && path.includes("*");
    this.paths.add(isGlob ? paths.getGlobDirectory(directory, path) : parseSheetPath(absolute).file);
    return absolute;
  }

  file(path: string): DataFile {
    return this.openFile(parseSheetPath(this.locate(path)).file, path);
  }

  async readHead(path: string): Promise<string> {
    return this.isDirectoryOrGlob(path) ? "" : this.file(path).readHead();
  }

  async text(path: string): Promise<string> {
    return this.file(path).text();
  }

  stream(path: string): AsyncIterable<string> {
    return this.file(path).stream();
  }

  async bytes(path: string): Promise<Uint8Array> {
    return this.file(path).bytes();
  }

  async table(path: string): Promise<Table> {
    const absolute = this.locate(path);
    const table = this.tables.get(absolute) ?? this.readTable(path);
    this.tables.set(absolute, table);
    return table;
  }

  async getOrCompute<Value>(key: string, inputs: readonly string[], compute: () => Promise<Value>): Promise<Value> {
    const fingerprints = inputs.map((path) => this.getFingerprint(path, this.listFiles(path)));
    const { value, warnings } = await this.cache.get(this, JSON.stringify(["value", key, fingerprints]), async () => {
      const previousWarningCount = this.warnings.length;
      return { value: await compute(), warnings: this.warnings.slice(previousWarningCount) };
    });
    for (const warning of warnings) this.warn(warning);
    return value;
  }

  close(): Promise<void> {
    return this.cache.close(this);
  }

  private async readTable(path: string): Promise<Table> {
    const listing = this.listFiles(path);
    if (listing?.files.length === 0) {
      const reason = paths.isGlob(this.experiment.directory, path) ? "there is no such file" : "the directory is empty";
      throw new InputError(`${path}: ${reason}.`, { file: this.locate(path) });
    }
    const context: TableContext = {
      hasListCells: this.experiment.readingOptions?.hasListCells ?? false,
      ...this.loaders,
      namedColumns: listConfiguredColumnKeys(this.experiment),
      encoding: this.getEncoding(this.locate(path)),
      sheet: parseSheetPath(path).sheet,
      openFile: (absolute) => this.openFile(absolute, path),
    };
    const prefix = JSON.stringify(["table", path, context.hasListCells, this.getFingerprint(path, listing)]);
    const table = await this.cache.get<ColumnTable>(
      this,
      await selectTableKey(this.cache, prefix, context.namedColumns),
      async () => (listing ? readListing(listing, path, context) : readFile(this.file(path), context)),
      (unused) => unused.free(),
    );
    for (const warning of table.warnings) this.warn(warning);
    return table;
  }

  private isDirectoryOrGlob(path: string): boolean {
    return paths.tryStat(this.locate(path))?.isDirectory() ?? paths.isGlob(this.experiment.directory, path);
  }

  private listFiles(path: string): paths.Listing | undefined {
    const { directory } = this.experiment;
    if (!this.isDirectoryOrGlob(path)) return undefined;
    if (!paths.isGlob(directory, path)) return paths.listDirectory(this.locate(path), this.allowedDirectories);
    this.paths.add(paths.getGlobDirectory(directory, path));
    return paths.listGlob(directory, path, this.allowedDirectories);
  }

  private getFingerprint(path: string, listing: paths.Listing | undefined): string {
    const files = listing?.files.map((file) => join(listing.directory, file)) ?? [
      parseSheetPath(this.locate(path)).file,
    ];
    return hashFileFingerprints(files) + JSON.stringify(this.experiment.settings.encodings);
  }

  /** Uses the encoding set for `absolute`, or else that of the directory or glob `listingPath`. */
  private openFile(absolute: string, listingPath: string): DataFile {
    const { directory } = this.experiment;
    const encoding = this.getEncoding(absolute) ?? this.getEncoding(resolve(directory, listingPath));
    return new DataFile(absolute, toPortablePath(directory, absolute), encoding);
  }

  private getEncoding(absolute: string): string | undefined {
    const { directory, settings } = this.experiment;
    const entries = Object.entries(settings.encodings ?? {});
    return entries.find(([path]) => getPathKey(resolve(directory, path)) === getPathKey(absolute))?.[1];
  }
}
