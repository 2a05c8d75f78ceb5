import { computed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { createDimensionQuery, createTextWordQuery } from "../../src/core/query/build.ts";
import { formatNumber } from "../../src/core/text/format.ts";
import type { ViewState } from "../../src/core/view-state.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { connection } from "../connection.ts";
import { currentExampleId } from "../examples/current-example.ts";
import { ActionLink, canListExamples } from "../links.tsx";
import { listExamples, model, navigateView, summary, view } from "../state.ts";
import { hasWordsTab, WORDS_TAB } from "./availability.ts";

type PageKind = "word" | "class" | "label";

const PAGE_OPTION = "words page";

/** The page that the Words tab shows. It is stored as "word battery". */
export const currentPage = computed((): { kind: string; target?: string } => {
  const [, kind = "label", target] = /^(\w+) (.*)$/s.exec(String(view.value.options?.[PAGE_OPTION])) ?? [];
  return { kind, target };
});

export const isCentroid = computed(() => model.value?.isCentroid ?? false);

const hasPages = computed(() => connection.editor !== undefined && hasWordsTab(summary.value));

function showPage(kind: PageKind, target: string | number, change: ViewState): void {
  const options = {
    ...view.value.options,
    ...change.options,
    [PAGE_OPTION]: `${kind} ${target}`,
    "tab folded": false,
  };
  navigateView({ ...change, tab: WORDS_TAB, options });
}

/** The word's page, beside the examples that contain it. `example` stays open, for a link in its own text. */
export function showWord(wordText: string, example?: string): void {
  const word = wordText.toLowerCase();
  if (hasPages.value) showPage("word", word, { focus: createTextWordQuery(word), example });
  else if (canListExamples(createTextWordQuery(word))) listExamples(createTextWordQuery(word));
}

export function showDimension(dimension: number, example?: string): void {
  if (hasPages.value) showPage("class", dimension, { focus: createDimensionQuery(dimension), example });
}

/** Opens the page of `label`, by default the first label. Documents then show their weights for it. */
export function showLabel(label = "", example = currentExampleId.value): void {
  showPage("label", label, { example, options: label ? { toward: "label", "toward label": label } : {} });
}

interface LinkProps {
  class?: string;
  children?: ComponentChildren;
}

function PageLink({
  onClick,
  class: className = "plain-link",
  children,
}: LinkProps & { onClick(): void }): JSX.Element {
  if (!hasPages.value) return <span class={`${className} inert`}>{children}</span>;
  return (
    <ActionLink class={className} onClick={onClick}>
      {children}
    </ActionLink>
  );
}

export function WordLink({
  word,
  class: className = "plain-link",
  children = word,
}: LinkProps & { word: string }): JSX.Element {
  if (!hasPages.value && !canListExamples(createTextWordQuery(word.toLowerCase())))
    return <span class={`${className} inert`}>{children}</span>;
  return (
    <ActionLink class={className} onClick={() => showWord(word)}>
      {children}
    </ActionLink>
  );
}

export function WordLinks({ words }: { words: readonly string[] }): JSX.Element {
  return <>{words.map((word, index) => [index > 0 && ", ", <WordLink key={word} word={word} />])}</>;
}

export function DimensionLink({ dimension, ...rest }: LinkProps & { dimension: number }): JSX.Element {
  return <PageLink {...rest} onClick={() => showDimension(dimension)} />;
}

export function LabelLink({ label, children = label, ...rest }: LinkProps & { label: string }): JSX.Element {
  return (
    <PageLink {...rest} onClick={() => showLabel(label)}>
      {children}
    </PageLink>
  );
}

/** Formats `weight` briefly enough for a superscript: 255, 4.5, 0.31. */
export function formatWeight(weight: number): string {
  const magnitude = Math.abs(weight);
  if (magnitude >= 1e4) return formatNumber(weight);
  const digits =
    magnitude >= 10 ? magnitude.toFixed(0) : Number(magnitude.toPrecision(magnitude >= 0.1 ? 2 : 1)).toString();
  return (weight < 0 ? "−" : "") + (magnitude > 0 && magnitude < 0.001 ? "0.00" : digits);
}

export function describeUnseenWord(from: CallResponse<"unseenWords">["from"]): string {
  return from === "training" ? "unseen in training" : "not in the vocabulary";
}
