import type { JSX } from "preact";
import { createModelComparison } from "../../../src/core/query/build.ts";
import { formatNumber } from "../../../src/core/text/format.ts";
import { ActionLink, QueryLink } from "../../links.tsx";
import { focus, modelName } from "../../state.ts";
import { type Concept, SideIcon } from "./concept.tsx";
import type { ConceptViewProps } from "./graph.tsx";

const sides = ["gold", "predicted", "both"];
const lookupFailureLabels = { unknown: "not in the ontology", obsolete: "obsolete", ambiguous: "names several terms" };

/**
 * Each concept's best match on the other side. Concepts that match the focus query come first; then the missed, the
 * extra and the shared, each in ascending order of similarity.
 */
export function Matches({
  graph,
  hoveredConcept,
  setHoveredConcept,
  selectedEdge,
  selectEdge,
  getQuery,
}: ConceptViewProps): JSX.Element {
  const { concepts, edges, maxSimilarity } = graph;
  const rows = concepts.map((concept, index) => {
    const edge = concept.match && edges[concept.match.edge];
    const other = edge && concepts[edge.ends[edge.ends[0] === index ? 1 : 0]];
    const isFocused = [getQuery(concept), ...getMissQueries(concept, other)].includes(focus.value ?? "");
    return { concept, index, edge, other, isFocused };
  });
  rows.sort(
    (first, second) =>
      Number(second.isFocused) - Number(first.isFocused) ||
      sides.indexOf(first.concept.side) - sides.indexOf(second.concept.side) ||
      (first.edge?.similarity ?? -maxSimilarity) - (second.edge?.similarity ?? -maxSimilarity),
  );
  return (
    <table class="figures concepts-matches" aria-label="Best matches">
      <thead>
        <tr>
          <th scope="col">concept</th>
          <th scope="col">best match</th>
          <th scope="col" class="number">
            similarity
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ concept, index, edge, other, isFocused }) => {
          const { label, id, side, match, lookupFailure } = concept;
          return (
            <tr
              key={index}
              class={`${index === hoveredConcept ? "concepts-pointed" : ""} ${isFocused ? "concepts-sought" : ""}`}
              onPointerEnter={() => setHoveredConcept(index)}
              onPointerLeave={() => setHoveredConcept(undefined)}
            >
              <th scope="row">
                <QueryLink class="plain-link" query={getQuery(concept)} title={id}>
                  <SideIcon side={side} />
                  {label}
                </QueryLink>
              </th>
              <td>
                {other && (
                  <QueryLink class="plain-link" query={getQuery(other)} title={other.id}>
                    {other.label}
                  </QueryLink>
                )}{" "}
                {match?.relation !== "unrelated" && (
                  <span class="quiet">
                    {lookupFailure
                      ? lookupFailureLabels[lookupFailure]
                      : side === "both"
                        ? "itself"
                        : (match?.relation ?? "none")}
                  </span>
                )}
              </td>
              <td class="number">
                {match && edge && other ? (
                  <ActionLink
                    label={`Path from ${label} to ${other.label}: ${formatNumber(edge.similarity)}`}
                    title="Show the path"
                    current={selectedEdge === match.edge}
                    onClick={() => selectEdge(selectedEdge === match.edge ? undefined : match.edge)}
                  >
                    {formatNumber(edge.similarity)}
                  </ActionLink>
                ) : (
                  formatNumber(side === "both" && !lookupFailure ? maxSimilarity : undefined)
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Returns the queries of the overview's links that count this missed concept. */
function getMissQueries({ side, label, match }: Concept, other: Concept | undefined): string[] {
  if (side !== "gold") return [];
  const kind = createModelComparison(modelName.value, "miss", match?.relation ?? "unmatched");
  return other ? [kind, createModelComparison(modelName.value, "substitution", `${label} → ${other.label}`)] : [kind];
}
