import type { JSX } from "preact";
import type { SettingEdit } from "../../src/extension/protocol.ts";
import { connection } from "../connection.ts";
import { Button } from "../controls.tsx";
import { useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { ManualLink } from "../links.tsx";
import { summary } from "../state.ts";
import { taskViews } from "../tasks/tasks.ts";

function applyEdits(...edits: SettingEdit[]): void {
  void connection.editor?.editSettings(edits, {});
}

/** Offers the built-in models for labelled documents with no model. Each button writes an experiment file. */
export function Setup(): JSX.Element {
  const hasText = summary.value.textColumns.length > 0;
  const split = useEngineCall("nearbyTraining", undefined, { skip: !hasText || !connection.editor }).value;
  return (
    <Section title="No model yet">
      <p>
        These examples have labels but no predictions. To analyze a model of yours, select its predictions together with
        them and choose “Analyze with Offdiag”.
      </p>
      {hasText && !split && (
        <p>
          Offdiag can also train a classifier itself. It needs documents to train on and others to score: put them in
          folders named <code>train</code> and <code>test</code> side by side, each with one folder per label.
        </p>
      )}
      {hasText && connection.editor && (
        <div class="toolbar">
          {split && (
            <Button
              primary
              onClick={() =>
                applyEdits(
                  { path: ["examples"], value: split.examples },
                  { path: ["models", "centroid"], value: { centroid: { train: split.train } } },
                )
              }
            >
              Train on {split.train} and score {split.examples}
            </Button>
          )}
          {Object.entries(taskViews).map(
            ([task, { builtInModel: model }]) =>
              model && (
                <Button
                  key={task}
                  primary={!split}
                  onClick={() =>
                    applyEdits({ path: ["task"], value: task }, { path: ["models", model.name], value: model.settings })
                  }
                >
                  {model.buttonLabel}
                </Button>
              ),
          )}
          <ManualLink page="documents">How documents are scored</ManualLink>
        </div>
      )}
    </Section>
  );
}
