import { scanConll } from "../../../data/formats/conll.ts";
import { DEPREL, HEAD, ID } from "../../../data/formats/conllu.ts";
import type { Reader } from "../../../data/types.ts";
import { BEGIN_DOCUMENT } from "./conll-2012.ts";
import { getEntityAttribute } from "./corefud.ts";

export type Format = "conll-2012" | "conllu" | "json";

export function detectFormat(head: string): Format {
  if (/^\s*(\[\s*)?\{/.test(head)) return "json";
  return !BEGIN_DOCUMENT.test(head) && /^1(\t[^\t\n]*){9}\s*$/m.test(head) ? "conllu" : "conll-2012";
}

function containsClusters(head: string): boolean {
  // A book's words may fill the whole head.
  if (!head.includes("\n") && head.includes('"doc_key"') && head.includes('"sentences"')) return true;
  return /"(predicted_)?clusters"\s*:\s*\[\s*(\]|\[\s*\[)/.test(head) && /"(doc_key|sentences|tokens)"\s*:/.test(head);
}

function hasCoreferenceSignature(head: string): boolean {
  return detectFormat(head) === "json"
    ? containsClusters(head)
    : /^\s*(#.*\n\s*){0,20}?#[ \t]*begin document\b/i.test(head);
}

/** Returns each word's dependency arc (empty if it has none) and its `Entity` attribute. */
function parseAnnotations(head: string): { arc: string; entity: string }[] {
  const words: { arc: string; entity: string }[] = [];
  scanConll(head, {
    comment: () => true,
    token(line) {
      if (!/^\d+$/.test(line.cell(ID))) return;
      words.push({
        arc: line.cell(HEAD) === "_" ? "" : `${line.cell(HEAD)} ${line.cell(DEPREL)}`,
        entity: getEntityAttribute(line),
      });
    },
  });
  return words;
}

/** Parsers copy a treebank's mentions, so coreference requires different mentions with identical or absent trees. */
function hasOnlyMentionDifferences(goldHead: string, head: string): boolean {
  if (detectFormat(head) !== "conllu") return hasCoreferenceSignature(head);
  const gold = parseAnnotations(goldHead);
  const words = parseAnnotations(head).slice(0, gold.length);
  return (
    words.every(({ arc }, index) => !arc || arc === gold[index].arc) &&
    words.some(({ entity }, index) => entity && entity !== gold[index].entity)
  );
}

export async function isCoreference(reader: Reader): Promise<boolean> {
  const { settings, models } = reader.experiment;
  const head = await reader.readHead(settings.examples);
  if (hasCoreferenceSignature(head)) return true;
  if (!/[\t|]Entity=\(/.test(head) || detectFormat(head) !== "conllu") return false;
  if (parseAnnotations(head).every(({ arc }) => !arc)) return true;
  const heads = await Promise.all(models.map(({ predictions }) => (predictions ? reader.readHead(predictions) : "")));
  return heads.some((other) => hasOnlyMentionDifferences(head, other));
}
