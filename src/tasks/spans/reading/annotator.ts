import { IntList } from "../../../core/collections/int-list.ts";
import { type Diagnostic, InputError } from "../../../core/errors.ts";
import { limits } from "../../../data/limits.ts";
import { formatCountWithNoun, formatList, quoteValue } from "../../../data/message-format.ts";
import { createLabelReader, getLabelNames } from "../../../data/values/labels.ts";
import { splitOnWhitespace } from "../../../data/values/lists.ts";
import { type Annotation, countInRow, DOCUMENT_START, type Spans, type TaggedTokens } from "../annotation.ts";
import { decodeTags, findTokenIndex, inferScheme } from "../schemes.ts";
import type { SpansSettings } from "../settings.ts";
import { inferConvention, parseTag, type TagConvention } from "../tag-inventory.ts";
import { IGNORED, OUTSIDE, TagSet } from "../tags.ts";
import { type AnnotationColumn, ExampleError, type RawSpan } from "./annotation-column.ts";
import { inferOffsetUnit, type OffsetUnit } from "./offset-units.ts";
import { createOffsetMapper, createSpanLocator, findWords } from "./offsets.ts";
import { parseColumn } from "./parsed-column.ts";

type TokenBuffers = TaggedTokens<IntList>;

/** The distinct tags of the column being read. Rows refer to them by index. */
interface ColumnTags {
  rawTags: readonly string[];
  convention: TagConvention;
  isSpecial: readonly boolean[];
  /** Codes in the `TagSet`, assigned at first use. */
  codes: number[];
}

/** Stands for an `O` that the file lacks, among the indexes of a row's tags. */
const IMPLIED_OUTSIDE = -1;

/** Maps the gold, and then each model's predictions, to offsets in the examples' texts. */
export class Annotator {
  readonly tagSet = new TagSet();
  readonly texts: string[] = [];
  readonly warnings: Diagnostic[] = [];
  private gold?: Annotation;
  private goldConvention?: TagConvention;
  /** For rows with special gold tags, a mask of the positions that are scored. */
  private readonly scoredMasks = new Map<number, boolean[]>();
  private readonly readLabel: (rawLabel: string) => string;
  private readonly settings: SpansSettings;
  private readonly examples: AnnotationColumn;

  constructor(settings: SpansSettings, examples: AnnotationColumn) {
    this.settings = settings;
    this.examples = examples;
    this.readLabel = createLabelReader(settings);
  }

  /** The gold must come first. With `isPartial`, the examples past the last of `source` have no prediction. */
  async annotate(source: AnnotationColumn, isPartial = false): Promise<Annotation> {
    const { examples, tagSet, gold } = this;
    const present = new Uint8Array(examples.count);
    const tokenBuffers: TokenBuffers = {
      offsets: [0],
      starts: new IntList(),
      ends: new IntList(),
      tags: new IntList(),
    };
    const characterSpans: Spans = { offsets: [0], starts: [], ends: [], types: [] };
    const column = await parseColumn(source, this.readLabel);
    const convention = inferConvention(column.inventory, this.goldConvention);
    const isSpecial = column.labels.map((tag) => parseTag(tag, convention) === "special");
    const columnTags = { rawTags: column.rawTags, convention, isSpecial, codes: [] };
    const unit = await inferOffsetUnit(source, column.spans, (row) => this.getSpanText(source, row), this.warnings);
    for (let row = 0; row < Math.min(examples.count, source.count); row++) {
      try {
        const [tags, spans] = [column.getTags(row), column.spans.get(row)];
        present[row] = column.hasValue[row];
        if (tags && gold) this.addPredictedTags(source, row, tags, columnTags, tokenBuffers);
        else if (tags) this.addGoldTags(source, row, tags, columnTags, tokenBuffers);
        else if (!gold) this.texts[row] = source.getText(row) ?? source.getWords(row)?.join(" ") ?? "";
        if (spans) this.addSpans(source, row, spans, unit, characterSpans);
        if (tokenBuffers.tags.length > 0 && characterSpans.types.length > 0)
          throw new ExampleError("some rows give tags and others spans. Give one form.");
        if (tagSet.types.length > limits.labels)
          throw new ExampleError(`there are over ${formatCountWithNoun(limits.labels, "type")}, which is the limit.`);
      } catch (error) {
        throw error instanceof ExampleError ? await source.createInputError(row, error) : error;
      }
      tokenBuffers.offsets.push(tokenBuffers.tags.length);
      characterSpans.offsets.push(characterSpans.types.length);
    }
    for (let row = source.count; isPartial && row < examples.count; row++) {
      tokenBuffers.offsets.push(tokenBuffers.tags.length);
      characterSpans.offsets.push(characterSpans.types.length);
    }
    if (source.count !== examples.count && !isPartial) {
      const reason = `${source.name} has ${formatCountWithNoun(source.count, "sentence")}, but ${examples.name} has ${examples.count}.`;
      throw new InputError(`${reason} Without ids on both sides, they are paired in order.`, {
        file: (await source.getLocation(0)).file,
        isPartialFile: source.count < examples.count || undefined,
      });
    }

    const { offsets, starts, ends, tags } = tokenBuffers;
    const tokens = { offsets, starts: starts.toArray(), ends: ends.toArray(), tags: tags.toArray() };
    const scheme = inferScheme(tokens, tagSet, gold?.tagged?.scheme);
    const isTagged = tokens.tags.length > 0;
    if (isTagged) await this.checkEmptyLists(source, present, tokens);
    // `getLocation` is called for each error of a sentence in turn, so splitting the sentence each time would be quadratic.
    let lastRow: { row: number; indexes: readonly number[] } | undefined;
    const annotation: Annotation = {
      isAnnotated: present,
      spans: isTagged ? decodeTags(tokens, tagSet, this.settings.strict ? scheme : undefined) : characterSpans,
      tagged: isTagged ? { tokens, scheme } : undefined,
      getLocation: (row, position) => {
        const token = findTokenIndex(tokens, row, position) - tokens.offsets[row];
        if (lastRow?.row !== row)
          lastRow = { row, indexes: this.filterScored(row, [...(source.getWords(row) ?? []).keys()]) };
        const { indexes } = lastRow;
        // A -DOCSTART- that this file lacks was given a tag, but has no line.
        const missingCount = isTagged && indexes.length > 0 ? countInRow(tokens, row) - indexes.length : 0;
        return source.getLocation(row, indexes[Math.max(0, token - missingCount)] ?? token);
      },
    };
    if (!gold) {
      tagSet.endGold();
      this.goldConvention = isTagged ? convention : { kind: "runs", hasSuffixes: false, outside: [] };
      const special = [...column.inventory.counts.keys()].filter(
        (tag) => tag !== IGNORED && parseTag(tag, convention) === "special",
      );
      const message = `${source.name}: positions whose gold is a special tag are not scored: ${formatList(special)}.`;
      if (special.length > 0) this.warnings.push({ message, file: (await source.getLocation(0)).file });
    }
    this.gold ??= annotation;
    return annotation;
  }

  /** An empty list is a valid list of spans, but an error in a column of tags. */
  private async checkEmptyLists(source: AnnotationColumn, present: Uint8Array, tokens: TaggedTokens): Promise<void> {
    const row = present.findIndex(
      (has, index) =>
        has === 1 && countInRow(tokens, index) === 0 && !this.scoredMasks.has(index) && /\S/.test(this.texts[index]),
    );
    if (row >= 0)
      throw await source.createInputError(row, createLengthError(0, splitOnWhitespace(this.texts[row]).length));
  }

  private addGoldTags(
    source: AnnotationColumn,
    row: number,
    rawTags: readonly number[],
    column: ColumnTags,
    tokens: TokenBuffers,
  ): void {
    const text = source.getText(row);
    let tags = rawTags;
    // Bare lists of tags, as seqeval takes them, have their tokens numbered.
    let words =
      source.getWords(row) ?? (text === undefined ? tags.map((_, index) => `${index + 1}`) : splitOnWhitespace(text));
    const hasSpecial = tags.some((tag) => column.isSpecial[tag]);
    if (hasSpecial) {
      this.scoredMasks.set(
        row,
        tags.map((tag) => !column.isSpecial[tag]),
      );
      [tags, words] = [this.filterScored(row, tags), this.filterScored(row, words)];
    }
    if (tags.length !== words.length) throw createLengthError(tags.length, words.length);
    // A text that only joins the tokens would keep the special ones.
    const isJoined = hasSpecial && text === source.getWords(row)?.join(" ");
    const wordStarts = text === undefined || isJoined ? [] : findWords(text, words);
    const starts = wordStarts.length === words.length && !isJoined ? wordStarts : undefined;
    this.texts[row] = (starts && text) ?? words.join(" ");
    for (let token = 0, next = 0; token < tags.length; token++) {
      const start = starts?.[token] ?? next;
      next = start + words[token].length + 1;
      this.addToken(tokens, start, next - 1, this.getTagCode(column, tags[token], token));
    }
  }

  private addPredictedTags(
    source: AnnotationColumn,
    row: number,
    rawTags: readonly number[],
    column: ColumnTags,
    tokens: TokenBuffers,
  ): void {
    const text = this.texts[row];
    const gold = this.gold?.tagged?.tokens;
    let tags = this.filterScored(row, rawTags);
    const isWord = (_: unknown, index: number): boolean => !column.isSpecial[rawTags[index]];
    if (gold && countInRow(gold, row) > 0) {
      const count = countInRow(gold, row);
      // Only the predictions may be padded or wrapped in special tags.
      if (tags.length > count && rawTags.filter(isWord).length === count) tags = rawTags.filter(isWord);
      if (tags.length === count - 1 && text.startsWith(DOCUMENT_START) && source.getWords(row)?.[0] !== DOCUMENT_START)
        tags = [IMPLIED_OUTSIDE, ...tags];
      if (tags.length === count + 1 && source.getWords(row)?.[0] === DOCUMENT_START && !text.startsWith(DOCUMENT_START))
        tags = tags.slice(1);
      if (tags.length !== count) throw this.createGoldLengthError(source, row, tags.length, gold);
      for (let token = 0, index = gold.offsets[row]; token < count; token++, index++)
        this.addToken(tokens, gold.starts[index], gold.ends[index], this.getTagCode(column, tags[token], token));
      return;
    }
    if (gold && tags.length === 0) return;
    let words = this.filterScored(row, source.getWords(row) ?? this.examples.getWords(row) ?? splitOnWhitespace(text));
    if (!this.scoredMasks.has(row) && !rawTags.every(isWord)) {
      if (words.length === rawTags.length) words = words.filter(isWord);
      tags = rawTags.filter(isWord);
    }
    if (tags.length !== words.length) throw createLengthError(tags.length, words.length);
    const starts = findWords(text, words);
    if (starts.length < words.length) {
      const token = starts.length;
      throw new ExampleError(
        `the token ${quoteValue(words[token])} is not in the text of ${this.examples.name}, ${quoteValue(text)}.`,
        token,
      );
    }
    for (const [token, start] of starts.entries())
      this.addToken(tokens, start, start + words[token].length, this.getTagCode(column, tags[token], token));
  }

  /** Points at the first token that differs. */
  private createGoldLengthError(
    source: AnnotationColumn,
    row: number,
    count: number,
    gold: TaggedTokens,
  ): ExampleError {
    const first = gold.offsets[row];
    const differs = (word: string, token: number): boolean =>
      word !== this.texts[row].slice(gold.starts[first + token], gold.ends[first + token]);
    const token = source.getWords(row)?.findIndex(differs) ?? 0;
    const reason = `this sentence has ${formatCountWithNoun(count, "tag")}, but ${formatCountWithNoun(countInRow(gold, row), "token")} in ${this.examples.name}.`;
    return new ExampleError(reason, token < 0 ? count - 1 : token);
  }

  /** Without the positions that the gold ignores. */
  private filterScored<Item>(row: number, items: readonly Item[]): readonly Item[] {
    const scoredMask = this.scoredMasks.get(row);
    return scoredMask?.length === items.length ? items.filter((_, index) => scoredMask[index]) : items;
  }

  private addToken(tokens: TokenBuffers, start: number, end: number, tagCode: number): void {
    tokens.starts.push(start);
    tokens.ends.push(end);
    tokens.tags.push(tagCode);
  }

  private getTagCode(column: ColumnTags, index: number, token: number): number {
    if (index === IMPLIED_OUTSIDE) return OUTSIDE;
    column.codes[index] ??= this.createTagCode(column.rawTags[index], column.convention, token);
    return column.codes[index];
  }

  private createTagCode(rawTag: string, convention: TagConvention, token: number): number {
    const tag = this.readLabel(rawTag);
    const parsed = parseTag(tag, convention);
    if (typeof parsed === "string") return this.tagSet.getTagCode(tag, parsed);
    if (/^-?\d+$/.test(tag)) {
      const names = getLabelNames(this.settings);
      const reason = `the tag ${quoteValue(rawTag)} is a number with no name. List the tags in order under "labels" in an experiment file.`;
      throw new ExampleError(reason, token, {
        kind: "labels",
        count: Math.max(names.length, Math.min(Number(tag) + 1, limits.labels)),
        known: names,
      });
    }
    if (/^([BIMELSU]-)?$/.test(tag)) throw new ExampleError(`${quoteValue(rawTag)} is not a valid tag.`, token);
    return this.tagSet.getTagCode(tag, parsed);
  }

  /** The text that the offsets of a row's spans refer to. */
  private getSpanText(source: AnnotationColumn, row: number): string | undefined {
    return source.getText(row) ?? (this.gold && (this.examples.getText(row) ?? this.texts[row]));
  }

  /** In order, the longer first and each once, as matching expects. */
  private addSpans(
    source: AnnotationColumn,
    row: number,
    rawSpans: readonly RawSpan[],
    unit: OffsetUnit,
    spans: Spans,
  ): void {
    const text = this.getSpanText(source, row);
    if (text === undefined) throw new ExampleError('its spans count characters, so they need a "text" beside them.');
    const mapOffsets = createOffsetMapper(text, this.texts[row]);
    if (!mapOffsets)
      throw new ExampleError(
        `its text, ${quoteValue(text)}, is not that of ${this.examples.name}, ${quoteValue(this.texts[row])}.`,
      );
    const locate = createSpanLocator(text, unit);
    const locatedSpans = rawSpans.map((span) => [
      ...mapOffsets(...locate(span)),
      this.tagSet.getTypeCode(this.readLabel(span.type)),
    ]);
    locatedSpans.sort((first, second) => first[0] - second[0] || second[1] - first[1] || first[2] - second[2]);
    locatedSpans.forEach(([start, end, type], index) => {
      if (locatedSpans[index - 1]?.join() === locatedSpans[index].join()) return;
      spans.starts.push(start);
      spans.ends.push(end);
      spans.types.push(type);
    });
  }
}

function createLengthError(tags: number, tokens: number): ExampleError {
  return new ExampleError(`it has ${formatCountWithNoun(tags, "tag")} for ${formatCountWithNoun(tokens, "token")}.`);
}
