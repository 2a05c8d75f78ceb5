import { captureOutput } from "../../scripts/support/shell.ts";

export interface RunningProcess {
  pid: number;
  command: string;
  residentBytes: number;
}

/** Every living process that descends from this one. */
export function listDescendantProcesses(ancestorPid: number): RunningProcess[] {
  const processes = captureOutput(["ps", "-A", "-ww", "-o", "pid=,ppid=,rss=,args="])
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, kilobytes, ...command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: command.join(" "),
      residentBytes: Number(kilobytes) * 1024,
    }));
  const collectDescendants = (pid: number): RunningProcess[] =>
    processes.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...collectDescendants(child.pid)]);
  return collectDescendants(ancestorPid);
}
