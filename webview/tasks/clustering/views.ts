import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const clusteringViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Clusters",
      widthRatio: 0.56,
      View: createLazyComponent(async () => (await import("./clusters.tsx")).Clusters),
    },
  ],
  Document: createLazyComponent(async () => (await import("../../explanation/explained-text.tsx")).ExplainedText),
  orderDescription: "rarest label in its cluster first",
  builtInModel: { buttonLabel: "Cluster with k-means", name: "kmeans", settings: { kmeans: {} } },
};
