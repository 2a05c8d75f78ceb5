import type { ViewJson } from "../api/view.ts";

/** What is on screen. Back, restoring after a reload, saved views and links all store this value. */
export type ViewState = ViewJson;

/** What decides the numbers. Every engine call is made within a scope. */
export type Scope = Pick<ViewState, "model" | "filter" | "thresholds" | "corrected">;

/** By model, then by label. */
export type Thresholds = NonNullable<ViewState["thresholds"]>;
