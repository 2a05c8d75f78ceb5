import type { JSX } from "preact";
import type { FeatureOrder, ViewOptionKey } from "../../src/api/view.ts";
import { formatCount, formatCountWithNoun } from "../../src/core/text/format.ts";
import { Icon, IconButton } from "../controls.tsx";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Page, Section } from "../layout.tsx";
import { ActionLink, LocationLink, ManualLink, QueryLink } from "../links.tsx";
import { useLimit } from "../list-limit.tsx";
import { getViewOption, model, modelName, navigateView, summary, view } from "../state.ts";
import { FeatureValues } from "./feature-values.tsx";
import "./features.css";
import { type Blame, createColumns, type Order, StatisticsTable } from "./statistics-table.tsx";

const INITIAL_COUNTS = { lines: 10, features: 25 };
/** Features beyond this many rows are reachable only by search. */
const MAX_FEATURES = 625;
/** The address of the line whose features are listed. A lens sets it too. */
const LINE_OPTION = "feature line";

type Line = Blame["lines"][number];

export function Features(): JSX.Element {
  const hasFeatures = model.value?.hasFeatures;
  const response = useEngineCall("blamedLines", undefined, { dependsOnSources: true, skip: !hasFeatures });
  if (!hasFeatures) return <NoFeatures />;
  return <AsyncContent request={response}>{(blame) => <Rankings blame={blame} />}</AsyncContent>;
}

function NoFeatures(): JSX.Element {
  const other = summary.value.models.find(({ hasFeatures }) => hasFeatures)?.name;
  return (
    <p class="notice">
      {modelName.value} has no features. <ManualLink page="blame">Give it a features file</ManualLink>, or{" "}
      <ActionLink onClick={() => navigateView({ model: other })}>look at {other}</ActionLink>.
    </p>
  );
}

function Rankings({ blame }: { blame: Blame }): JSX.Element {
  const [address] = getViewOption<string>(LINE_OPTION, "");
  const selectedLine = blame.lines.find((line) => line.address === address);
  const suspiciousLines = blame.lines.filter(({ diagnostic }) => diagnostic);
  return (
    <Page>
      {suspiciousLines.length > 0 && (
        <Section title="Lines that look like bugs">
          <ul class="features-problems">
            {suspiciousLines.map((line) => (
              <li key={line.address}>
                <Icon name="warning" />
                <span>
                  <LocationLink location={line} /> {line.diagnostic?.message}
                </span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {blame.lines.length + blame.untraced > 0 && <Lines blame={blame} selectedLine={selectedLine} />}
      <FeatureRanking blame={blame} selectedLine={selectedLine} />
    </Page>
  );
}

/** Falls back to "blame" if the model has no column for the stored order, as after a change of model. */
function useOrder(key: ViewOptionKey, blame: Blame): [Order, (order: Order) => void] {
  const [stored, setOrder] = getViewOption<FeatureOrder>(key, "blame");
  return [createColumns(blame).find(({ order }) => order === stored)?.order ?? "blame", setOrder];
}

function Lines({ blame, selectedLine }: { blame: Blame; selectedLine?: Line }): JSX.Element {
  const [order, setOrder] = useOrder("line order", blame);
  const [limit, renderMoreLink] = useLimit(INITIAL_COUNTS.lines);
  const ranked = blame.lines.toSorted((first, second) => (second[order] ?? 0) - (first[order] ?? 0));
  const items = ranked.filter((line, index) => index < limit || line === selectedLine);
  const selectLine = ({ address, queries }: Line): void =>
    navigateView({
      focus: queries.fires,
      example: undefined,
      options: { ...view.value.options, [LINE_OPTION]: address },
    });
  const renderName = (line: Line): JSX.Element => (
    <>
      <ActionLink
        class="plain-link clipped"
        title={`List the examples and features of ${line.pattern}`}
        onClick={() => selectLine(line)}
      >
        <code>{line.pattern}</code>
      </ActionLink>
      <LocationLink location={line} />
    </>
  );
  return (
    <Section title="Lines" tools={renderMoreLink(ranked.length)}>
      {items.length > 0 && (
        <StatisticsTable
          label="Lines"
          nameTitle="writes"
          columns={createColumns(blame)}
          items={items}
          order={order}
          onOrder={setOrder}
          renderName={renderName}
          isCurrent={(line) => line === selectedLine}
        />
      )}
      {items.length > 0 && blame.basis !== "none" && (
        <p class="quiet features-key">
          Blame is a line’s share of the errors; rate, its error rate over the base rate.
          {blame.reproduces && " Fix and break count what removing it would change."}
        </p>
      )}
      {blame.untraced > 0 && (
        <p class="notice">
          No line was found for {formatCountWithNoun(blame.untraced, "feature")}.{" "}
          <ManualLink page="tracing">How to mark a line</ManualLink>
        </p>
      )}
      {blame.basis === "weights" && !blame.reproduces && (
        <p class="notice">
          The weights alone do not give the predictions of {blame.model}, so what a removal would fix is not known.
        </p>
      )}
    </Section>
  );
}

function FeatureRanking({ blame, selectedLine }: { blame: Blame; selectedLine?: Line }): JSX.Element {
  const [order, setOrder] = useOrder("feature order", blame);
  const [search, setSearch] = getViewOption<string>("feature search", "");
  const [, setLine] = getViewOption<string>(LINE_OPTION, "");
  const [expandedName, setExpandedName] = getViewOption<string>("feature values", "");
  const hasValues = blame.unit !== "token";
  const [count, renderMoreLink] = useLimit(INITIAL_COUNTS.features);
  const response = useEngineCall(
    "featureRanking",
    { count, order, search, line: selectedLine?.address },
    { dependsOnSources: true },
  );
  const tools = (
    <>
      {selectedLine && (
        <span class="features-chosen">
          <span class="clipped">
            of <code>{selectedLine.pattern}</code>
          </span>
          <IconButton icon="close" label="List the features of all lines" onClick={() => setLine("")} />
        </span>
      )}
      <input
        class="features-search"
        type="search"
        aria-label="Find features"
        placeholder="Find features"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
    </>
  );
  return (
    <Section title="Features" tools={tools}>
      <AsyncContent request={response}>
        {({ total, features }) =>
          total === 0 ? (
            <p class="notice">{search ? "No feature that fired has this in its name." : "None fired."}</p>
          ) : (
            <>
              <StatisticsTable
                label="Features by their errors"
                nameTitle={formatCountWithNoun(total, "feature")}
                columns={createColumns(blame)}
                items={features}
                order={order}
                onOrder={setOrder}
                renderDetail={({ name }) => hasValues && name === expandedName && <FeatureValues name={name} />}
                renderName={({ name, queries, sites: [site, tiedSite] }) => (
                  <>
                    <span class="features-chosen">
                      <QueryLink class="plain-link clipped" query={queries.fires}>
                        <code>{name}</code>
                      </QueryLink>
                      {hasValues && (
                        <IconButton
                          icon="graph"
                          label="Error rate by value"
                          pressed={name === expandedName}
                          onClick={() => setExpandedName(name === expandedName ? "" : name)}
                        />
                      )}
                    </span>
                    {site && <LocationLink location={tiedSite ? { ...site, isCandidate: true } : site} />}
                  </>
                )}
              />
              <p class="quiet">
                {renderMoreLink(Math.min(total, MAX_FEATURES))}
                {count >= MAX_FEATURES && total > count && ` Search to reach the other ${formatCount(total - count)}.`}
              </p>
            </>
          )
        }
      </AsyncContent>
    </Section>
  );
}
