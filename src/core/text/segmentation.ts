import { forEachWord } from "./words.ts";

/** The scripts that are written without spaces between words. */
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

export function hasUnspacedScript(text: string): boolean {
  // The first test is much faster than the second, and rejects most text.
  return /[\u0e00-\uffff]/.test(text) && UNSPACED_SCRIPT.test(text);
}

/** Like `forEachWord`, but a run of Chinese, Japanese, Thai or the like is split further, by dictionary. */
export function forEachSegmentedWord(text: string, visit: (start: number, end: number) => void): void {
  const segmentRun = (start: number, end: number): void => {
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    for (const { index, segment } of segmenter.segment(text.slice(start, end))) {
      visit(start + index, start + index + segment.length);
    }
  };
  forEachWord(text, hasUnspacedScript(text) ? segmentRun : visit);
}
