import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { toDiagnostic } from "../../src/core/errors.ts";
import { parseTree } from "../../src/core/text/bracketed-trees.ts";
import { formatCount, formatValue } from "../../src/core/text/format.ts";
import { connection } from "../connection.ts";
import { sendRequest, useEngineCall } from "../engine-calls.tsx";
import { createLazyComponent } from "../lazy.tsx";
import { ActionLink, LocationLink, ManualLink, openSourceLocation } from "../links.tsx";
import { useLimit } from "../list-limit.tsx";
import { listExamples, unfiltered } from "../state.ts";
import type { Example } from "../tasks/views.ts";
import "./open-value.css";

const INITIAL_FEATURE_COUNT = 100;
/** A tree of more nodes would take seconds to draw, and could not be read. */
const MAX_TREE_NODES = 5000;

const DrawnTree = createLazyComponent(async () => (await import("../trees/tree-diagram.tsx")).TreeDiagram);

export interface ValueProps {
  entry: Example["metadata"][number];
  row: number;
  id: string;
}

/** A cell of metadata in full: a drawn tree, a table of features, or its text. */
export function OpenValue(props: ValueProps): JSX.Element {
  const { kind, value } = props.entry;
  if (value === null) return <p class="quiet">No value.</p>;
  if (kind === "tree") return <TreeValue {...props} text={value} />;
  if (kind === "features") return <FeatureVector {...props} text={value} />;
  return (
    <>
      <Verbatim text={value} />
      {kind !== "text" && connection.editor && (
        <p>
          <SameValueLink {...props}>List the examples with this value</SameValueLink>
        </p>
      )}
    </>
  );
}

export function SameValueLink(props: ValueProps & { class?: string; children: ComponentChildren }): JSX.Element {
  const handleClick = (): void =>
    void sendRequest("sameValueQuery", { row: props.row, column: props.entry.name }).then(listExamples);
  return (
    <ActionLink class={props.class} onClick={handleClick}>
      {props.children}
    </ActionLink>
  );
}

function Verbatim({ text, reason }: { text: string; reason?: string }): JSX.Element {
  return (
    <p class="value-text" dir="auto">
      {reason && <span class="quiet">{`${reason}\n`}</span>}
      {text}
    </p>
  );
}

function TreeValue({ entry, id, text }: ValueProps & { text: string }): JSX.Element {
  const tree = useMemo(() => {
    try {
      const parsed = parseTree(text);
      return parsed.labels.length > MAX_TREE_NODES ? `it has over ${formatCount(MAX_TREE_NODES)} nodes.` : parsed;
    } catch (error) {
      return toDiagnostic(error).message;
    }
  }, [text]);
  if (typeof tree === "string") return <Verbatim text={text} reason={`This tree cannot be drawn: ${tree}`} />;
  return <DrawnTree tree={tree} name={`${entry.name} of ${id}`} />;
}

/** Returns undefined if `text` is not a JSON object: a column's kind is inferred from its first cells only. */
export function parseFeatureEntries(text: string): [name: string, value: unknown][] | undefined {
  try {
    return text.startsWith("{") ? Object.entries(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}

function FeatureVector({ entry, row, text }: ValueProps & { text: string }): JSX.Element {
  const [limit, renderMoreLink] = useLimit(INITIAL_FEATURE_COUNT);
  const features = useMemo(() => parseFeatureEntries(text), [text]);
  const traced = useEngineCall(
    "vectorSites",
    { row, column: entry.name },
    { skip: !connection.editor, dependsOnSources: true, scope: unfiltered },
  ).currentValue;
  const sites = useMemo(() => new Map(traced), [traced]);
  if (!features) return <Verbatim text={text} />;
  const isTraced = traced?.some(([, locations]) => locations.length > 0);
  return (
    <div class="value-features">
      <table class="figures" aria-label={entry.name}>
        <thead>
          <tr>
            <th scope="col">feature</th>
            <th scope="col" class="number">
              value
            </th>
            {isTraced && <th scope="col">source</th>}
          </tr>
        </thead>
        <tbody>
          {features.slice(0, limit).map(([name, value]) => {
            const locations = sites.get(name) ?? [];
            return (
              <tr key={name}>
                <th scope="row">
                  {locations.length > 0 ? (
                    <ActionLink onClick={() => openSourceLocation(locations[0])}>
                      <code>{name}</code>
                    </ActionLink>
                  ) : (
                    <code>{name}</code>
                  )}
                </th>
                <td class="number">{typeof value === "number" ? formatValue(value) : String(value)}</td>
                {isTraced && (
                  <td>
                    {locations.map((location) => (
                      <LocationLink key={`${location.file} ${location.cell} ${location.line}`} location={location} />
                    ))}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {renderMoreLink(features.length)}
      {isTraced === false && (
        <p class="quiet">
          No code writes these names. <ManualLink page="tracing">Link them to a line</ManualLink>
        </p>
      )}
    </div>
  );
}
