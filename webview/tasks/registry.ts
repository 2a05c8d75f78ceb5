// Each task's views, exported under the task's name.
export { alignmentViews as alignment } from "./alignment/views.ts";
export { classificationViews as classification } from "./classification/views.ts";
export { clusteringViews as clustering } from "./clustering/views.ts";
export { conceptsViews as concepts } from "./concepts/views.ts";
export { constituencyViews as constituency } from "./constituency/views.ts";
export { coreferenceViews as coreference } from "./coreference/views.ts";
export { dependencyViews as dependency } from "./dependency/views.ts";
export { multilabelViews as multilabel } from "./multilabel/views.ts";
export { regressionViews as regression } from "./regression/views.ts";
export { spansViews as spans } from "./spans/views.ts";
export { topicsViews as topics } from "./topics/views.ts";
