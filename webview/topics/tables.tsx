import type { ComponentChildren, JSX } from "preact";
import { formatPeriod } from "../../src/core/layout/timeline.ts";
import { createErrorsQuery, joinWithAnd } from "../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun, formatPercent, NO_VALUE } from "../../src/core/text/format.ts";
import { QueryLink } from "../links.tsx";
import { model, modelName, summary } from "../state.ts";
import {
  type Axis,
  createKeywordQuery,
  createSegmentQuery,
  type Graph,
  getHueStyle,
  type Layer,
  type Segment,
} from "./options.ts";

export const MAX_KEYWORD_COUNT = 10;
const MAX_VALUE_COUNT = 4;

type DocumentCounts = Pick<Segment, "documents" | "errors" | "scored">;

export function ErrorRate({
  query,
  counts: { errors, scored },
}: {
  query: string;
  counts: DocumentCounts;
}): JSX.Element {
  if (scored === 0) return <span class="quiet">{NO_VALUE}</span>;
  return (
    <QueryLink
      class="plain-link wrong-ink"
      query={joinWithAnd(query, createErrorsQuery(modelName.value))}
      title={`${formatCountWithNoun(errors, "error")} in ${formatCount(scored)}`}
    >
      {formatPercent(errors / scored)}%
    </QueryLink>
  );
}

interface KeywordsProps {
  /** Selects the documents that the keywords summarize. */
  documentQuery: string;
  source: Graph["source"];
  keywords: Layer["countedKeywords"];
}

export function Keywords({ documentQuery, source, keywords }: KeywordsProps): JSX.Element {
  const areValues = source.match === "value";
  return (
    <td>
      <span class="topics-keywords">
        {keywords?.texts.slice(0, areValues ? MAX_VALUE_COUNT : MAX_KEYWORD_COUNT).map((text, index) => (
          <QueryLink key={text} class="plain-link" query={createKeywordQuery(documentQuery, source, text)}>
            {text}
            {areValues && <span class="quiet"> {formatCount(keywords.counts[index])}</span>}
          </QueryLink>
        ))}
      </span>
    </td>
  );
}

export function Table({
  label,
  headings,
  children,
}: {
  label: string;
  headings: string[];
  children: ComponentChildren;
}): JSX.Element {
  return (
    <table class="figures topics-table" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading, index) => (
            <th key={index}>{heading}</th>
          ))}
          <th class="number">{summary.value.nouns.example}s</th>
          {model.value && <th class="number">wrong</th>}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function CountCells({ query, counts }: { query: string; counts: DocumentCounts }): JSX.Element {
  return (
    <>
      <td class="number">
        <QueryLink class="plain-link" query={query}>
          {formatCount(counts.documents)}
        </QueryLink>
      </td>
      {model.value && (
        <td class="number">
          <ErrorRate query={query} counts={counts} />
        </td>
      )}
    </>
  );
}

interface LayerListProps {
  /** The noun for a layer, such as "topic". */
  heading: string;
  graph: Graph;
  /** The same layers, with another column's keywords. */
  secondaryGraph?: Graph;
  renderName(layer: Layer): ComponentChildren;
}

/** Layers with their keywords over all of time. */
export function LayerList({ heading, graph, secondaryGraph, renderName }: LayerListProps): JSX.Element {
  const maxCoverage = Math.max(...graph.layers.map(({ coverage }) => coverage));
  const renderKeywords = ({ layers, source }: Graph, { name, query }: Layer): JSX.Element => {
    const words = layers.find((layer) => layer.name === name)?.countedKeywords;
    return <Keywords documentQuery={query} source={source} keywords={words} />;
  };
  return (
    <Table label={`Keywords by ${heading}`} headings={[heading, "keywords", ...getSecondaryHeadings(secondaryGraph)]}>
      {graph.layers.map((layer) => (
        <tr key={layer.originalName ?? layer.name} style={getHueStyle(layer)}>
          <th scope="row">
            {renderName(layer)}
            <span
              class="topics-coverage"
              title={`${formatPercent(layer.coverage)}% of the words`}
              style={{ width: `${(100 * layer.coverage) / (maxCoverage || 1)}%` }}
            />
          </th>
          {renderKeywords(graph, layer)}
          {secondaryGraph && renderKeywords(secondaryGraph, layer)}
          <CountCells query={layer.query} counts={layer} />
        </tr>
      ))}
    </Table>
  );
}

export function getSecondaryHeadings(secondaryGraph: Graph | undefined): string[] {
  return secondaryGraph ? [secondaryGraph.source.column ?? "text"] : [];
}

/** One layer, segment by segment. */
export function SegmentList({
  layer,
  graph,
  axis,
  secondaryGraph,
}: {
  layer: Layer;
  graph: Graph;
  axis: Axis;
  secondaryGraph?: Graph;
}): JSX.Element {
  const secondarySegments = secondaryGraph?.layers.find(({ name }) => name === layer.name)?.segments;
  return (
    <Table label="Keywords by period" headings={["period", "keywords", ...getSecondaryHeadings(secondaryGraph)]}>
      {layer.segments
        .filter(({ documents }) => documents > 0)
        .map((segment) => {
          const query = createSegmentQuery(layer, axis, segment);
          const secondarySegment = secondarySegments?.find(
            ({ from, to }) => from === segment.from && to === segment.to,
          );
          return (
            <tr key={segment.from}>
              <th scope="row">
                <QueryLink query={query}>{formatPeriod(axis.kind, segment)}</QueryLink>
              </th>
              <Keywords documentQuery={query} source={graph.source} keywords={segment.keywords} />
              {secondaryGraph && (
                <Keywords documentQuery={query} source={secondaryGraph.source} keywords={secondarySegment?.keywords} />
              )}
              <CountCells query={query} counts={segment} />
            </tr>
          );
        })}
    </Table>
  );
}
