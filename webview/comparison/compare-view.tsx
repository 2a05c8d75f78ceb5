import type { JSX } from "preact";
import { createChoices, Dropdown } from "../controls.tsx";
import { useEngineCall } from "../engine-calls.tsx";
import { Page, Section } from "../layout.tsx";
import { ManualLink } from "../links.tsx";
import { summary } from "../state.ts";
import { AgreementSets, PairAgreement } from "./agreement.tsx";
import "./comparison.css";
import { Differences } from "./differences.tsx";
import { MatrixDifference } from "./matrix-difference.tsx";
import { ModelRanking } from "./model-ranking.tsx";
import { getSelectedPair, selectPair } from "./pair.ts";
import { PairTests } from "./pair-tests.tsx";

export function CompareView(): JSX.Element {
  const { models } = summary.value;
  const modelResults = useEngineCall("modelResults", { includeSlowMetrics: false }).value;
  // Without gold, no example is right or wrong.
  const hasScoredExamples = modelResults?.some(({ examples, unscored }) => unscored < examples) ?? false;
  return (
    <Page>
      <ModelRanking />
      {models.length === 1 ? (
        <p class="notice">
          There is one model. <ManualLink page="comparing">Add another</ManualLink> to see where they differ, and
          whether by more than chance.
        </p>
      ) : (
        <>
          {hasScoredExamples && <PairTests />}
          <PairView hasScoredExamples={hasScoredExamples} />
          {hasScoredExamples && models.length > 2 && <AgreementSets />}
        </>
      )}
    </Page>
  );
}

function PairView({ hasScoredExamples }: { hasScoredExamples: boolean }): JSX.Element {
  const { models } = summary.value;
  const pair = getSelectedPair();
  const { a, b } = pair;
  const choices = createChoices(models.map(({ name }) => name));
  const tools = (
    <>
      <Dropdown
        label="First model"
        value={a}
        choices={choices}
        onChange={(name) => selectPair(name, name === b ? a : b)}
      />
      <span class="quiet">against</span>
      <Dropdown
        label="Second model"
        value={b}
        choices={choices}
        onChange={(name) => selectPair(name === a ? b : a, name)}
      />
    </>
  );
  const hasPairLabels = models.every(({ name, hasLabels }) => hasLabels || (name !== a && name !== b));
  return (
    <>
      <Section title="One pair" tools={tools}>
        {hasScoredExamples && <PairAgreement {...pair} />}
        <Differences key={`${a}\n${b}`} {...pair} />
      </Section>
      {hasPairLabels && <MatrixDifference key={`${a}\n${b}`} {...pair} />}
    </>
  );
}
