const FOCUSABLE_SELECTOR = '[role="button"]';

/** Arrow keys move between a text's words and weights, which form a single tab stop. Enter and Space click. */
export function handleWordKeyDown(event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const text = event.currentTarget as HTMLElement;
  const target = event.target as HTMLElement;
  if (target !== text && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    target.click();
    return;
  }
  const focusables = [...text.querySelectorAll<HTMLElement>(FOCUSABLE_SELECTOR)];
  const index = focusables.indexOf(target);
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowRight: () => focusables[index + 1],
    ArrowLeft: () => focusables[index - 1],
    ArrowDown: () => findWordOnNextLine(target, focusables.slice(index + 1), 1),
    ArrowUp: () => findWordOnNextLine(target, focusables.slice(0, index).reverse(), -1),
    Home: () => focusables[0],
    End: () => focusables.at(-1),
  };
  const move = moves[event.key];
  if (!move) return;
  event.preventDefault();
  const getInitialElement = (): HTMLElement | undefined =>
    text.querySelector<HTMLElement>(".outlined") ?? focusables[0];
  (index < 0 && event.key.startsWith("Arrow") ? getInitialElement() : move())?.focus();
}

/** Returns the word on the next line in `direction` that is horizontally closest to `from`. */
function findWordOnNextLine(
  from: HTMLElement,
  candidates: readonly HTMLElement[],
  direction: 1 | -1,
): HTMLElement | undefined {
  const isBeyond = (box: DOMRect, line: DOMRect): boolean =>
    direction > 0 ? box.top + box.height / 2 > line.bottom : box.top + box.height / 2 < line.top;
  const getWordElement = (element: HTMLElement): Element =>
    element.dataset.word ? element : (element.previousElementSibling ?? element);
  const origin = getWordElement(from).getBoundingClientRect();
  let best: { word: HTMLElement; box: DOMRect } | undefined;
  for (const word of candidates) {
    const box = word.getBoundingClientRect();
    if (!word.dataset.word || !isBeyond(box, origin)) continue;
    if (best && isBeyond(box, best.box)) break;
    if (!best || Math.abs(box.left - origin.left) < Math.abs(best.box.left - origin.left)) best = { word, box };
  }
  return best?.word;
}
