import type { JSX } from "preact";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { Section } from "../layout.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { DimensionLink, formatWeight, WordLink, WordLinks } from "../words/links.tsx";

export interface Collision {
  word: string;
  weight: number;
  dimension: number;
  others: readonly string[];
}

/** Returns the unseen words that have a weight because of a hash collision, by descending magnitude. */
export function findCollisions(
  text: string,
  explanation?: CallResponse<"explanation">,
  unseen?: CallResponse<"unseenWords">,
): Collision[] {
  const colliding = new Map(
    unseen?.words.flatMap(({ word, collidesWith }) => (collidesWith ? [[word, collidesWith]] : [])),
  );
  if (colliding.size === 0) return [];
  return (explanation?.words ?? [])
    .flatMap(({ start, end, weight, dimension }) => {
      const word = text.slice(start, end).toLowerCase();
      const others = colliding.get(word);
      return others && weight !== 0 && dimension !== undefined ? [{ word, weight, dimension, others }] : [];
    })
    .sort((first, second) => Math.abs(second.weight) - Math.abs(first.weight));
}

export function Collisions({ collisions }: { collisions: readonly Collision[] }): JSX.Element | null {
  const [visibleCollisions, moreLink] = useLimitedList(collisions, 5);
  if (collisions.length === 0) return null;
  return (
    <Section title="Hash collisions" tools={moreLink}>
      <table class="figures" aria-label="Hash collisions">
        <thead>
          <tr>
            <th>unseen word</th>
            <th class="number">weight</th>
            <th>collides with</th>
          </tr>
        </thead>
        <tbody>
          {visibleCollisions.map(({ word, weight, dimension, others }) => (
            <tr key={word}>
              <th scope="row">
                <WordLink word={word} />
              </th>
              <td class="number">
                <DimensionLink dimension={dimension}>{formatWeight(weight)}</DimensionLink>
              </td>
              <td>
                <WordLinks words={others} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
