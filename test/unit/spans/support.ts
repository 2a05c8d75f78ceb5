/** Sentences as lines of "token gold predicted", with lines separated by " | ". */
export function formatConll(...sentences: string[]) {
  return `${sentences.map((sentence) => sentence.split(" | ").join("\n")).join("\n\n")}\n`;
}

/** One error of each kind, in its own sentence, after a sentence that is right. */
export const conllWithEachErrorKind = formatConll(
  "Ada B-PER B-PER | Lovelace I-PER I-PER | wrote O O",
  "Milan B-ORG B-LOC | won O O",
  "in O O | New B-LOC B-LOC | York I-LOC I-LOC | today O I-LOC",
  "the O O | Red B-ORG O | Cross I-ORG B-PER",
  "near O O | Bath B-LOC O",
  "on O O | Monday O B-PER",
);

export function getFirstModel(report: any) {
  return Object.values<any>(report.models)[0];
}
