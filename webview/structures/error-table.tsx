import type { JSX } from "preact";
import { QueryLink } from "../links.tsx";
import type { ErrorSelection } from "./selection.ts";
import "./structures.css";

interface ErrorRow {
  words: string;
  /** One for each of the table's `headings` between the first and the last. */
  details?: string[];
  kind: string;
  /** Selects the examples that have the same error. */
  query: string;
}

interface Props extends ErrorSelection {
  headings: readonly string[];
  getRow(error: number): ErrorRow;
}

export function ErrorTable({ errors, selectedIndex, select, headings, getRow }: Props): JSX.Element | null {
  if (errors.length === 0) return null;
  return (
    <table class="figures error-table" aria-label="Errors in this sentence">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {errors.map((error) => {
          const { words, details = [], kind, query } = getRow(error);
          return (
            <tr key={error} class={error === selectedIndex ? "chosen" : undefined}>
              <td>
                <button type="button" class="link" aria-pressed={error === selectedIndex} onClick={() => select(error)}>
                  {words}
                </button>
              </td>
              {details.map((detail, index) => (
                <td key={index}>{detail}</td>
              ))}
              <td>
                <QueryLink class="plain-link" query={query}>
                  {kind}
                </QueryLink>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
