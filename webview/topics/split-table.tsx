import type { JSX } from "preact";
import { formatCount, formatCountWithNoun } from "../../src/core/text/format.ts";
import { QueryLink } from "../links.tsx";
import { summary } from "../state.ts";
import { createKeywordQuery, createZoomedQuery, type Graph, getHueStyle, type Layer } from "./options.ts";
import { CountCells, getSecondaryHeadings, Keywords, MAX_KEYWORD_COUNT, Table } from "./tables.tsx";

interface Props {
  /** The title of the field that splits the layer. */
  heading: string;
  graph: Graph;
  /** The same groups, with another column's keywords. */
  secondaryGraph?: Graph;
}

/** The groups of a split layer. */
export function SplitTable({ heading, graph, secondaryGraph }: Props): JSX.Element {
  const maxDocumentCount = Math.max(...graph.layers.map(({ documents }) => documents));
  const headings = [
    heading,
    `keywords, with % of ${summary.value.nouns.example}s`,
    ...getSecondaryHeadings(secondaryGraph),
  ];
  return (
    <Table label={`Keywords by ${heading}`} headings={headings}>
      {graph.layers.map((group) => {
        const query = createZoomedQuery(group, graph);
        const secondaryKeywords = secondaryGraph?.layers.find(({ name }) => name === group.name)?.countedKeywords;
        return (
          <tr key={group.name} style={getHueStyle(group)}>
            <th scope="row">
              <QueryLink class="link topics-group-name" query={query}>
                {group.name}
              </QueryLink>
              <span class="topics-coverage" style={{ width: `${(100 * group.documents) / maxDocumentCount}%` }} />
            </th>
            <GroupKeywords group={group} query={query} source={graph.source} />
            {secondaryGraph && (
              <Keywords documentQuery={query} source={secondaryGraph.source} keywords={secondaryKeywords} />
            )}
            <CountCells query={query} counts={group} />
          </tr>
        );
      })}
    </Table>
  );
}

function GroupKeywords({
  group,
  query,
  source,
}: {
  group: Layer;
  query: string;
  source: Graph["source"];
}): JSX.Element {
  const { countedKeywords: keywords, distinctive, documents } = group;
  const renderKeyword = (text: string, count: number, otherFraction?: number): JSX.Element => (
    <QueryLink
      key={text}
      class="plain-link"
      query={createKeywordQuery(query, source, text)}
      title={`${formatCount(count)} of ${formatCountWithNoun(documents, summary.value.nouns.example)}`}
    >
      {text}{" "}
      <span class="quiet">
        {formatIntegerPercent(count / documents)}
        {otherFraction !== undefined && ` vs ${formatIntegerPercent(otherFraction)}`}
      </span>
    </QueryLink>
  );
  return (
    <td>
      <span class="topics-keywords">
        {keywords?.texts.slice(0, MAX_KEYWORD_COUNT).map((text, index) => renderKeyword(text, keywords.counts[index]))}
      </span>
      {distinctive && distinctive.texts.length > 0 && (
        <span class="topics-keywords">
          <em class="quiet">More than in the rest:</em>
          {distinctive.texts.map((text, index) =>
            renderKeyword(text, distinctive.counts[index], distinctive.otherFractions[index]),
          )}
        </span>
      )}
    </td>
  );
}

/** Only 0 and 1 are written as 0% and 100%. */
function formatIntegerPercent(fraction: number): string {
  if (fraction > 0 && fraction < 0.01) return "<1%";
  return fraction > 0.99 && fraction < 1 ? ">99%" : `${Math.round(100 * fraction)}%`;
}
