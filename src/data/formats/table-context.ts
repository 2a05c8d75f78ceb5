import type { DataFile } from "../files/data-file.ts";
import type { ReadingJobRunner } from "../jobs.ts";
import type { Database } from "../tables/database.ts";

export interface TableContext {
  database: Database;
  /** Without it, a file is read by one thread. */
  runInThread?: ReadingJobRunner;
  /** The keys of the columns that the experiment names. */
  namedColumns: readonly string[];
  encoding?: string;
  /** The sheet of a workbook that the path selects. */
  sheet?: string;
  /** Whether the task's gold is a list, so that one record could pass for a table of columns. */
  hasListCells: boolean;
  openFile(path: string): DataFile;
}
