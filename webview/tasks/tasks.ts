import type { TaskName } from "../../src/engine/protocol.ts";
import * as registry from "./registry.ts";
import type { TaskViews } from "./views.ts";

/** The annotation makes a task without views a type error. */
export const taskViews: Record<TaskName, TaskViews> = registry;
