import type { Task } from "../task.ts";
import type { ClusteringCalls } from "./calls.ts";

export const clustering: Task<ClusteringCalls> = {
  recognisesInput: async ({ experiment }) => experiment.models.some(({ kmeans }) => kmeans),
  read: async (reader) => (await import("./read.ts")).readClustering(reader),
};
