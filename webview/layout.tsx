import type { ComponentChildren, JSX } from "preact";
import { formatCount } from "../src/core/text/format.ts";
import "./layout.css";
import { QueryLink } from "./links.tsx";

/** The padded, scrolling body of a tab or a document. */
export function Page({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="page">{children}</div>;
}

interface SectionProps {
  title: string;
  /** Controls, beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, tools, children }: SectionProps): JSX.Element {
  return (
    <section class="section">
      <div class="toolbar">
        <h2>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** Sections side by side, which wrap if they do not fit. Set `wide` for sections with long names. */
export function Columns({ children, wide }: { children: ComponentChildren; wide?: boolean }): JSX.Element {
  return <div class={wide ? "columns wide" : "columns"}>{children}</div>;
}

export interface Bar {
  name: ComponentChildren;
  value: number;
  /** Displayed instead of `value` formatted as a count. */
  text?: string;
  query?: string;
  tone?: "right" | "wrong";
}

/** A bar chart. `maxValue` is the value of a full bar, and defaults to the largest value. */
export function Bars({
  label,
  bars,
  maxValue,
}: {
  label: string;
  bars: readonly Bar[];
  maxValue?: number;
}): JSX.Element {
  const fullBarValue = maxValue ?? bars.reduce((largest, { value }) => Math.max(largest, value), 0);
  return (
    <ul class="bars" aria-label={label}>
      {bars.map(({ name, value, text, query, tone }, index) => {
        const content = (
          <>
            <span class="clipped">{name}</span>
            <span class="bar-track">
              <span
                class={`bar ${tone ?? ""}`}
                style={{ width: `${fullBarValue > 0 ? (100 * Math.max(0, value)) / fullBarValue : 0}%` }}
              />
            </span>
            <span class="bar-value">{text ?? formatCount(value)}</span>
          </>
        );
        return (
          <li key={index}>
            {query === undefined ? (
              <div class="bar-row">{content}</div>
            ) : (
              <QueryLink class="bar-row" query={query}>
                {content}
              </QueryLink>
            )}
          </li>
        );
      })}
    </ul>
  );
}
