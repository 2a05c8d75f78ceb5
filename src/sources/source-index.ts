import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import pLimit from "p-limit";
import { isNotebookFile } from "../source-files.ts";
import { analyseFile, type FileAnalysis } from "./analysis.ts";
import { findSources, getSourceFingerprint, MAX_SOURCE_BYTES } from "./discovery.ts";
import { featureCodePattern, vocabularyTransformerPattern } from "./idioms.ts";
import { getLanguage } from "./languages.ts";
import { compareSites, getLineKey } from "./matcher.ts";
import { extractNotebookCode, getCellCode } from "./notebook.ts";
import { loadParser } from "./parser.ts";
import { extractPrefilterTokens, findMatchingTokens } from "./prefilter.ts";
import { Tracer } from "./tracer.ts";
import type { Site, SourceIndex, SourceScope } from "./types.ts";
import { findUnfiredSites } from "./unfired-sites.ts";

/** How many characters of code are parsed eagerly, before any name is traced. */
const EAGER_PARSE_CHARACTERS = 1_000_000;
/** The mean length of a line that only minified code reaches. */
const MINIFIED_LINE_LENGTH = 400;

interface Source {
  fingerprint: string | undefined;
  text: string;
  mentionsFeatures: boolean;
  analyse(): FileAnalysis;
  analysis?: FileAnalysis;
  prefilterTokens?: string[];
}

/** `grammarDirectory` contains tree-sitter's WebAssembly files. */
export function createSourceIndex(grammarDirectory: string): SourceIndex {
  return new Index(grammarDirectory);
}

class Index implements SourceIndex {
  files: readonly string[] = [];
  revision = 0;
  private readonly sources = new Map<string, Source>();
  private readonly unsavedTexts = new Map<string, string>();
  private tracer: Tracer | undefined;
  /** Serializes updates, so that a slow one cannot overwrite a later one. */
  private readonly enqueue = pLimit(1);
  private readonly grammarDirectory: string;

  constructor(grammarDirectory: string) {
    this.grammarDirectory = grammarDirectory;
  }

  refresh(scope: SourceScope): Promise<void> {
    return this.enqueue(async () => {
      const fingerprints = await findSources(scope);
      for (const file of this.files) {
        if (!fingerprints.has(file) && this.sources.delete(file)) this.markChanged();
      }
      for (const [file, fingerprint] of fingerprints) {
        if (this.sources.get(file)?.fingerprint !== fingerprint) await this.loadSource(file, fingerprint);
      }
      this.files = [...fingerprints.keys()];
      this.parseEagerly();
    });
  }

  edit(path: string, text?: string): Promise<boolean> {
    const file = resolve(path);
    return this.enqueue(async () => {
      if (text === undefined) this.unsavedTexts.delete(file);
      else if (getLanguage(file)) this.unsavedTexts.set(file, extractCode(file, text));
      if (!this.sources.has(file)) return false;
      await this.loadSource(file, getSourceFingerprint(file));
      this.parseSource(this.sources.get(file));
      return true;
    });
  }

  getText(file: string, cell?: number): string | undefined {
    const text = this.sources.get(file)?.text;
    return text === undefined || cell === undefined ? text : getCellCode(text, cell);
  }

  getSavedText(file: string): string | undefined {
    return this.sources.has(file) && this.unsavedTexts.has(file) ? readCode(file) : this.getText(file);
  }

  trace(names: readonly string[]): (readonly Site[])[] {
    this.parseMatchingSources(names, ({ mentionsFeatures }) => mentionsFeatures);
    const traced = this.getTracer().trace(names);
    const untraced = names.filter((_, index) => traced[index].length === 0);
    this.parseMatchingSources(untraced, () => true);
    return this.tracer ? traced : this.getTracer().trace(names);
  }

  getFeatureSites(traced: Iterable<Site>): Site[] {
    const sitesByKey = new Map([...new Set(traced)].map((site) => [`${site.pattern}\n${getLineKey(site)}`, site]));
    const sites = [...sitesByKey.values()];
    const lines = new Set(sites.map(getLineKey));
    const unfiredSites = [...new Set(sites.map(({ file }) => file))].flatMap((file) =>
      findUnfiredSites(this.sources.get(file)?.analysis?.candidates ?? [], lines, this.getTracer()),
    );
    return [...sites, ...unfiredSites].sort(compareSites);
  }

  private async loadSource(file: string, fingerprint: string | undefined): Promise<void> {
    const language = getLanguage(file);
    if (!language) return;
    const parse = await loadParser(this.grammarDirectory, language);
    const rawText = this.unsavedTexts.get(file) ?? (fingerprint ? readCode(file) : "");
    const text = isAuthoredSource(rawText) ? rawText : "";
    const source = this.sources.get(file);
    if (source?.text === text) {
      source.fingerprint = fingerprint;
    } else {
      this.sources.set(file, {
        fingerprint,
        text,
        mentionsFeatures: featureCodePattern.test(text),
        analyse: () => analyseFile(file, text, language, parse),
      });
      this.markChanged();
    }
  }

  /** Parses all of a small workspace; of a large one, the files with markers or vectorizers and the first that mention features. */
  private parseEagerly(): void {
    const sources = [...this.sources.values()];
    const isSmall = sources.reduce((sum, { text }) => sum + text.length, 0) <= EAGER_PARSE_CHARACTERS;
    let characterCount = 0;
    for (const source of sources) {
      if (source.mentionsFeatures) characterCount += source.text.length;
      const isLikely =
        source.mentionsFeatures &&
        (characterCount <= EAGER_PARSE_CHARACTERS ||
          source.text.includes("offdiag:") ||
          vocabularyTransformerPattern.test(source.text));
      if (isSmall || isLikely) this.parseSource(source);
    }
  }

  /** Parses the eligible unparsed files that pass the prefilter for `names`. */
  private parseMatchingSources(names: readonly string[], isEligible: (source: Source) => boolean): void {
    const unparsedSources =
      names.length > 0
        ? [...this.sources.values()].filter((candidate) => !candidate.analysis && isEligible(candidate))
        : [];
    for (const source of unparsedSources) source.prefilterTokens ??= extractPrefilterTokens(source.text);
    const matchingTokens = findMatchingTokens(
      names,
      new Set(unparsedSources.flatMap(({ prefilterTokens = [] }) => prefilterTokens)),
    );
    for (const source of unparsedSources)
      if (source.prefilterTokens?.some((token) => matchingTokens.has(token))) this.parseSource(source);
  }

  private parseSource(source: Source | undefined): void {
    if (!source || source.analysis) return;
    source.analysis = source.analyse();
    this.tracer = undefined;
  }

  private markChanged(): void {
    this.revision++;
    this.tracer = undefined;
  }

  private getTracer(): Tracer {
    this.tracer ??= new Tracer([...this.sources.values()].flatMap(({ analysis }) => analysis ?? []));
    return this.tracer;
  }
}

/** Returns "" for a missing or unreadable file, which therefore creates no features. */
function readCode(file: string): string {
  try {
    return extractCode(file, readFileSync(file, "utf8"));
  } catch {
    return "";
  }
}

function extractCode(file: string, text: string): string {
  return isNotebookFile(file) ? extractNotebookCode(text) : text;
}

function isAuthoredSource(text: string): boolean {
  return text.length <= MAX_SOURCE_BYTES && text.length < MINIFIED_LINE_LENGTH * (text.split("\n").length + 4);
}
