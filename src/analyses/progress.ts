export interface Progress {
  message: string;
  /** From 0 to 1, where known. */
  fraction?: number;
}
