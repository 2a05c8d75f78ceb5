import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { computeSum } from "../../../src/core/metrics/metric.ts";
import { formatCountWithNoun, formatPercent } from "../../../src/core/text/format.ts";
import { Dropdown, Icon } from "../../controls.tsx";
import { AsyncContent, ErrorNotice, useEngineCall } from "../../engine-calls.tsx";
import { openSourceLocation } from "../../links.tsx";
import { getViewOption, modelName, summary } from "../../state.ts";
import { StepButtons } from "../../structures/stepper.tsx";
import type { Example } from "../views.ts";
import { MatchStepper, useTextSearch } from "./search.tsx";
import "./document.css";
import { Legend } from "./legend.tsx";
import { Scores } from "./scores.tsx";
import {
  createSystem,
  type DocumentAnnotations,
  findAdjacentMention,
  getMentionSelection,
  getMentionState,
  NONE,
  type System,
} from "./selection.ts";
import { Text } from "./text.tsx";

export function Document({ example: { id, row } }: { example: Example }): ComponentChildren {
  const otherModels = summary.value.models.map(({ name }) => name).filter((name) => name !== modelName.value);
  const [storedModel, setStoredModel] = getViewOption("beside", "" as string);
  const secondaryModel = otherModels.includes(storedModel) ? storedModel : "";
  const primaryResponse = useEngineCall("coreferenceDocument", { row }, { scope: { filter: undefined } });
  const secondaryResponse = useEngineCall(
    "coreferenceDocument",
    { row },
    { scope: { filter: undefined, model: secondaryModel }, skip: !secondaryModel },
  );
  const modelDropdown = otherModels.length > 0 && (
    <Dropdown
      label="Second system"
      value={secondaryModel}
      choices={[
        { value: "", title: "One system" },
        ...otherModels.map((name) => ({ value: name, title: `Beside ${name}` })),
      ]}
      onChange={setStoredModel}
    />
  );
  return (
    <AsyncContent request={primaryResponse}>
      {(annotations) => {
        // During a reload, one of the two responses may still be for the previous text.
        const secondaryAnnotations =
          secondaryResponse.currentValue?.words.length === annotations.words.length
            ? secondaryResponse.currentValue
            : undefined;
        const modelAnnotations: [string, DocumentAnnotations][] = [[modelName.value, annotations]];
        if (secondaryAnnotations) modelAnnotations.push([secondaryModel, secondaryAnnotations]);
        return (
          <DocumentView id={id} modelAnnotations={modelAnnotations}>
            {secondaryResponse.diagnostic && <ErrorNotice diagnostic={secondaryResponse.diagnostic} />}
            {modelDropdown}
          </DocumentView>
        );
      }}
    </AsyncContent>
  );
}

interface DocumentViewProps {
  id: string;
  modelAnnotations: readonly [model: string, annotations: DocumentAnnotations][];
  /** Additional toolbar controls. */
  children: ComponentChildren;
}

function DocumentView({ id, modelAnnotations, children }: DocumentViewProps): JSX.Element {
  const [key, select] = getMentionSelection(id);
  const topWord = useRef(0);
  const [activeName, setActiveName] = useState<string>();
  const [areScoresVisible, setScoresVisible] = getViewOption("document scores", false);
  const systems = modelAnnotations.map(([name, annotations]) => createSystem(name, annotations, key));
  const systemsWithSelection = systems.filter(({ selected }) => selected !== NONE);
  const active = systemsWithSelection.find(({ name }) => name === activeName) ?? systemsWithSelection[0] ?? systems[0];
  const selected = systemsWithSelection.length > 0 ? key : undefined;
  const { annotations } = active;
  const search = useTextSearch(annotations.words);

  const stepSelection = (direction: number, isEligible: (mention: number) => boolean): void =>
    select(findAdjacentMention(active, topWord.current, direction, isEligible) ?? selected);
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction && !event.altKey) {
      event.preventDefault();
      stepSelection(direction, (mention) => !event.shiftKey || getMentionState(active, mention) !== undefined);
    }
    if (event.key === "Escape") select(undefined);
    if (event.key === "Enter" && selected) {
      openSourceLocation({ file: annotations.predicted.file, line: annotations.predicted.lines[active.selected] });
    }
  };

  return (
    <div class="coreference-document">
      {modelName.value && (
        <div class="toolbar">
          <button
            type="button"
            class="coreference-fold"
            aria-expanded={areScoresVisible}
            onClick={() => setScoresVisible(!areScoresVisible)}
          >
            <Icon name={areScoresVisible ? "chevron-down" : "chevron-right"} />
            {systems.length > 1 ? "Scores" : <ScoreSummary system={active} />}
          </button>
          <span class="spacer" />
          {children}
          <StepButtons
            disabled={!annotations.wrong.includes(1)}
            step={(direction) => stepSelection(direction, (mention) => annotations.wrong[mention] === 1)}
            clearSelection={selected ? () => select(undefined) : undefined}
          />
        </div>
      )}
      {modelName.value && (systems.length > 1 || areScoresVisible) && (
        <div class="coreference-row coreference-heads">
          {systems.map((system) => (
            <div key={system.name}>
              {systems.length > 1 && (
                <p class="clipped">
                  <strong>{system.name}</strong> <ScoreSummary system={system} />
                </p>
              )}
              {areScoresVisible && (
                <Scores label={`Scores of ${system.name} on this document`} metrics={system.annotations.metrics} />
              )}
            </div>
          ))}
        </div>
      )}
      <MatchStepper search={search} />
      <Text
        search={search}
        systems={systems}
        active={active}
        selected={selected}
        topWord={topWord}
        onSelect={(mentionKey, name) => {
          setActiveName(name);
          select(mentionKey);
        }}
        onKeyDown={onKeyDown}
      />
      <Legend system={active} />
    </div>
  );
}

function ScoreSummary({ system: { annotations } }: { system: System }): JSX.Element {
  return (
    <span>
      CoNLL F1 <strong>{formatPercent(annotations.metrics.conll_f1)}</strong>{" "}
      <span class="quiet">· {formatCountWithNoun(computeSum(annotations.wrong), "wrong mention")}</span>
    </span>
  );
}
