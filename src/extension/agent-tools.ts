import { existsSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import * as vscode from "vscode";
import type { ToolInput } from "../api/agent-tools.ts";
import { InputError } from "../core/errors.ts";
import { getPathKey, isInside } from "../paths.ts";
import { MAX_ITEM_COUNT, runTool, type ToolTarget, toolNames } from "../workspace/agent-tools.ts";
import { findExperimentFiles } from "./experiment-files.ts";
import type { ExperimentRegistry } from "./experiments.ts";

/** A tool may read only open experiments and files inside the workspace. */
async function resolveExperimentFiles(
  experiments: ExperimentRegistry,
  path: string | undefined,
): Promise<readonly string[]> {
  const openExperiments = experiments.all.map(({ files }) => files);
  const availableExperiments = [
    ...openExperiments,
    ...(await findExperimentFiles())
      .filter((file) => !openExperiments.some((files) => files[0] === file))
      .map((file) => [file]),
  ];
  const choices = availableExperiments.slice(0, MAX_ITEM_COUNT).map(([file]) => vscode.workspace.asRelativePath(file));
  const hint = `Set "experiment" to a *.offdiag.json or a predictions file in the workspace.${availableExperiments.length ? ` Available: ${choices.join(", ")}.` : ""}`;
  if (path === undefined) {
    const onlyExperiment = [openExperiments, availableExperiments].find((candidates) => candidates.length === 1)?.[0];
    if (onlyExperiment) return onlyExperiment;
    throw new InputError(hint);
  }
  const directories = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const candidates = isAbsolute(path) ? [resolve(path)] : directories.map((directory) => resolve(directory, path));
  // In a multi-root workspace, a relative path starts with the name of its workspace folder.
  const isRequestedFile = (file: string): boolean =>
    vscode.workspace.asRelativePath(file) === path ||
    candidates.some((candidate) => getPathKey(candidate) === getPathKey(file));
  const workspaceCandidates = candidates.filter((file) => directories.some((directory) => isInside(file, directory)));
  const selectedFile = workspaceCandidates.find(existsSync) ?? workspaceCandidates.at(0);
  const files = availableExperiments.find(([file]) => isRequestedFile(file)) ?? (selectedFile && [selectedFile]);
  if (!files) throw new InputError(`${path} is outside the workspace. ${hint}`);
  return files;
}

/** Registers the tools for coding agents. No tool runs the user's code or modifies the user's files. */
export function registerAgentTools(experiments: ExperimentRegistry): vscode.Disposable {
  const registrations = toolNames.map((name) =>
    vscode.lm.registerTool<ToolInput>(name, {
      async invoke({ input }, token) {
        const { experiment, dispose } = experiments.acquire(
          await resolveExperimentFiles(experiments, input.experiment),
        );
        try {
          const { summary, diagnostic } = await experiment.waitUntilCurrent();
          if (diagnostic || !summary)
            throw new InputError(`${diagnostic?.message} Fix that error, then call this tool again.`);
          const target: ToolTarget = {
            summary,
            directory: dirname(experiment.files[0]),
            sendRequest: (callName, scope, callInput) => experiment.sendRequest(callName, scope, callInput, { token }),
          };
          return new vscode.LanguageModelToolResult([
            new vscode.LanguageModelTextPart(await runTool(name, target, input)),
          ]);
        } finally {
          dispose();
        }
      },
    }),
  );
  return vscode.Disposable.from(...registrations);
}
