import { getInputHashes, hadIdsInVersion1 } from "../../data/identity.ts";
import type { AnalysisContext, HasStorage } from "../context.ts";
import { getTestSet } from "./snapshot.ts";
import { isVersion1Snapshot, type Run } from "./store.ts";
import { getStore } from "./stored-results.ts";

/**
 * Rewrites the runs of format 1. Those knew examples without ids only by row number, so each run whose gold is still in
 * the same order gets the identities of the loaded examples, and can then follow them through a reordering.
 */
export async function migrateRuns(context: AnalysisContext & HasStorage): Promise<void> {
  const store = getStore(context);
  const runs = await store.listRuns();
  if (!runs.some(({ snapshot }) => isVersion1Snapshot(snapshot))) return;
  const { examples } = context.dataset;
  const { gold } = await getTestSet(context);
  const migrated: Run[] = [];
  for (const run of runs) {
    const snapshot = isVersion1Snapshot(run.snapshot) ? await store.readSnapshot(run.snapshot) : undefined;
    if (!snapshot) {
      migrated.push(run);
      continue;
    }
    const hasSameRows = snapshot.gold.length === gold.length && gold.every((hash, row) => hash === snapshot.gold[row]);
    const hasRowNumbers = snapshot.idsMayBeRowNumbers && !hadIdsInVersion1(examples);
    const identities = hasRowNumbers && {
      idHashes: undefined,
      ...(hasSameRows && { idsMayBeRowNumbers: false, inputHashes: await getInputHashes(examples) }),
    };
    const name = `${run.id}.outcomes.gz`;
    await store.writeSnapshot(name, { ...snapshot, ...identities });
    migrated.push({ ...run, snapshot: name });
  }
  await store.replaceRuns(runs, migrated, { appliesLimits: false });
}
