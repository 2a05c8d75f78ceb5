import { getOrInsertComputed } from "../../../core/collections/memoization.ts";
import type { DataFile } from "../../../data/files/data-file.ts";
import { type ConllLine, createLineError } from "../../../data/formats/conll.ts";
import { quoteValue } from "../../../data/message-format.ts";
import { createEmptyDocument, type Document, type Span } from "../documents.ts";

interface OpenMention {
  span: Span;
  line: number;
  excerpt: string;
}

/** CorefUD writes the second of a mention's three parts as `e1[2/3]`. */
const PART_PATTERN = /^(.*)\[(\d+)\/(\d+)\]$/;

/** Builds documents from words and brackets, for the CoNLL-2012 and CorefUD formats. */
export class DocumentBuilder {
  private readonly documents: Document[] = [];
  private currentDocument?: Document;
  private isSentenceStart = true;
  /** The word or empty node that subsequent brackets apply to. */
  private currentSpan: Span = { first: 0, last: 0, key: "" };
  private readonly entities = new Map<string, number>();
  private readonly openMentions = new Map<string, OpenMention[]>();
  /** Discontinuous mentions, keyed by the name of their next expected part. */
  private readonly incompleteMentions = new Map<string, OpenMention[]>();
  private readonly file: DataFile;

  constructor(file: DataFile) {
    this.file = file;
  }

  beginDocument(name: string | undefined, line: ConllLine): Document {
    this.endDocument();
    this.currentDocument = createEmptyDocument(name, line.number);
    this.documents.push(this.currentDocument);
    this.isSentenceStart = true;
    return this.currentDocument;
  }

  endDocument(): void {
    for (const [name, [unclosedMention]] of [...this.openMentions, ...this.incompleteMentions]) {
      if (unclosedMention)
        throw this.file.createInputError(`a mention of entity ${quoteValue(name)} opens here, and never closes.`, {
          line: unclosedMention.line,
          excerpt: unclosedMention.excerpt,
        });
    }
    for (const names of [this.entities, this.openMentions, this.incompleteMentions]) names.clear();
    this.currentDocument = undefined;
  }

  finish(): Document[] {
    this.endDocument();
    return this.documents;
  }

  endSentence(): void {
    this.isSentenceStart = true;
  }

  addWord(word: string, isPronoun: boolean, line: ConllLine): void {
    const { words, lines, sentenceStarts, pronouns } = this.currentDocument ?? this.beginDocument(undefined, line);
    const index = words.length;
    if (this.isSentenceStart) sentenceStarts.push(index);
    if (isPronoun) pronouns.add(index);
    this.isSentenceStart = false;
    this.currentSpan.first = index;
    this.currentSpan.last = index;
    this.currentSpan.key = "";
    words.push(word);
    lines.push(line.number);
  }

  /** Empty nodes have no word index, since different systems predict different empty nodes. */
  addEmptyNode(id: string, line: ConllLine): void {
    const { length } = (this.currentDocument ?? this.beginDocument(undefined, line)).words;
    this.currentSpan = { first: length, last: length - 1, key: `(${id})` };
  }

  openMention(name: string, line: ConllLine): void {
    this.getEntityIndex(PART_PATTERN.exec(name)?.[1] ?? name);
    getOrInsertComputed(this.openMentions, name, () => []).push({
      span: { ...this.currentSpan },
      line: line.number,
      excerpt: line.text(),
    });
  }

  closeMention(name: string, line: ConllLine): void {
    const openMention = this.openMentions.get(name)?.pop();
    if (!openMention)
      throw createLineError(this.file, line, `a mention of entity ${quoteValue(name)} closes here, but none is open.`);
    const { first } = openMention.span;
    const { last } = this.currentSpan;
    let span = { first, last, key: `${first}${openMention.span.key}-${last}${this.currentSpan.key}` };
    const [, entity = name, part = 1, partCount = 1] = PART_PATTERN.exec(name) ?? [];
    if (Number(part) > 1) {
      const previousPart = this.incompleteMentions.get(name)?.pop()?.span;
      if (!previousPart)
        throw createLineError(this.file, line, `${quoteValue(name)} continues a mention that has no earlier part.`);
      span = { first: previousPart.first, last, key: `${previousPart.key},${span.key}` };
    }
    if (Number(part) < Number(partCount)) {
      getOrInsertComputed(this.incompleteMentions, `${entity}[${Number(part) + 1}/${partCount}]`, () => []).push({
        ...openMention,
        span,
      });
    } else {
      this.currentDocument?.mentions.push({
        first: span.first,
        last,
        key: span.key,
        entity: this.getEntityIndex(entity),
      });
    }
  }

  private getEntityIndex(name: string): number {
    return getOrInsertComputed(this.entities, name, () => this.entities.size);
  }
}
