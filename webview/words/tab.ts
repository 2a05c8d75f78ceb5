import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";
import { hasWordsTab, WORDS_TAB } from "./availability.ts";

export const wordsTab: Tab = {
  id: WORDS_TAB,
  title: "Words",
  View: createLazyComponent(async () => (await import("./words.tsx")).Words),
  isApplicable: hasWordsTab,
};
