import type { JSX } from "preact";
import { Page } from "../layout.tsx";
import { model } from "../state.ts";
import "./insights.css";
import { Notes } from "./notes.tsx";
import { Slices } from "./slices.tsx";
import { Suspects } from "./suspects.tsx";

/** The Insights tab: weak slices, likely label errors and notes. */
export function Insights(): JSX.Element {
  return (
    <Page>
      <Slices />
      {model.value?.hasLabels && <Suspects />}
      <Notes />
    </Page>
  );
}
