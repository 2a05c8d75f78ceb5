/** Runs the function `name` of `Jobs` in a worker thread. Aborting `signal` terminates the thread. */
export type JobRunner<Jobs extends Record<string, (input: never) => unknown>> = <Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal?: AbortSignal,
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;
