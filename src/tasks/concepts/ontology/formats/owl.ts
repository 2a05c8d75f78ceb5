import { SaxesParser, type SaxesTagNS } from "saxes";
import { getOrInsertComputed } from "../../../../core/collections/memoization.ts";
import type { DataFile } from "../../../../data/files/data-file.ts";
import { limits } from "../../../../data/limits.ts";
import { createTerm, getShortId, type ParsedTerms, type Term } from "../terms.ts";
import { isRetired } from "./nci-thesaurus.ts";

const THING = "http://www.w3.org/2002/07/owl#Thing";
/** Entities abbreviate namespaces. Longer ones are left undefined, which prevents entity-expansion attacks. */
const MAX_ENTITY_LENGTH = 300;

/** An RDF subject with an IRI. It becomes a term if `isClass` is set. */
interface Subject extends Term {
  isClass?: boolean;
  isNamedInEnglish?: boolean;
  /** The named classes of an intersection that it is equivalent to. */
  genera?: string[];
}

/** An open element. In RDF/XML, node and property elements alternate by depth. */
interface Frame {
  childKind: "nodes" | "properties";
  subject?: Subject;
  property?: string;
  language?: string;
  /** The class whose equivalent is being described. */
  definedClass?: Subject;
}

function addLabel(subject: Subject, text: string, language = "en"): void {
  const isEnglish = /^en\b/i.test(language);
  if (subject.name !== undefined && (subject.isNamedInEnglish || !isEnglish)) return void subject.synonyms.push(text);
  if (subject.name !== undefined) subject.synonyms.push(subject.name);
  subject.name = text;
  subject.isNamedInEnglish = isEnglish;
}

const addSynonym = (subject: Subject, text: string): unknown => subject.synonyms.push(text);
const addLooseSynonym = (subject: Subject, text: string): unknown => subject.inexactSynonyms.push(text);

/** Keyed by the property's local name. P90 and P310 are properties of the NCI Thesaurus. */
const literalHandlers = new Map<string | undefined, (subject: Subject, text: string, language?: string) => unknown>([
  ["label", addLabel],
  ["prefLabel", addLabel],
  ["altLabel", addSynonym],
  ["hasExactSynonym", addSynonym],
  ["P90", addSynonym],
  ["hasRelatedSynonym", addLooseSynonym],
  ["hasBroadSynonym", addLooseSynonym],
  ["hasNarrowSynonym", addLooseSynonym],
  ["hasAlternativeId", (subject, text) => subject.aliases.push(text)],
  ["deprecated", (subject, text) => (subject.isObsolete ||= /^(true|1)$/i.test(text))],
  ["P310", (subject, text) => (subject.isObsolete ||= isRetired(text))],
]);

/** Streams OWL in RDF/XML. Only named classes and their named superclasses are kept. */
export async function readOwl(file: DataFile): Promise<ParsedTerms> {
  const collector = new ClassCollector(file);
  for await (const chunk of file.stream()) collector.parser.write(chunk);
  collector.parser.close();
  return { terms: collector.getTerms() };
}

class ClassCollector {
  readonly parser = new SaxesParser({ xmlns: true });
  private readonly subjects = new Map<string, Subject>();
  private readonly frames: Frame[] = [];
  private base = "";
  private text = "";
  private readonly file: DataFile;

  constructor(file: DataFile) {
    this.file = file;
    const { parser } = this;
    const addText = (text: string): void => {
      if (literalHandlers.has(this.frames.at(-1)?.property)) this.text += text;
    };
    parser.on("doctype", (doctype) => this.declareEntities(doctype));
    parser.on("opentag", (tag) => this.frames.push(this.createFrame(tag)));
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("closetag", () => {
      const { subject, property, language } = this.frames.pop() as Frame;
      const text = this.text.trim();
      if (subject && text) literalHandlers.get(property)?.(subject, text, language);
      this.text = "";
    });
    parser.on("error", ({ message }) =>
      this.throwInputError(`this XML is not well formed: ${message.replace(/^[\d:]+ /, "")}`),
    );
  }

  /** Returns the classes. Each id is the last segment of the IRI, or the full IRI if that segment is not unique. */
  getTerms(): Term[] {
    const classes = [...this.subjects.values()].filter(({ isClass, id }) => isClass && id !== THING);
    const iriByShortId = new Map<string, string | undefined>();
    for (const { id } of classes) {
      const short = getShortId(id);
      iriByShortId.set(short, iriByShortId.has(short) ? undefined : id);
    }
    const shortIdByIri = new Map(Array.from(iriByShortId, ([short, iri]) => [iri, short]));
    for (const term of classes) {
      // The NCI Thesaurus states the parents of a defined class in its definition alone.
      const parents = term.parents.length > 0 ? term.parents : (term.genera ?? []);
      term.isObsolete ||= parents.some((parent) => parent.endsWith("#ObsoleteClass"));
      term.parents = parents
        .filter((iri) => iri !== THING && iri !== term.id)
        .map((iri) => shortIdByIri.get(iri) ?? iri);
      term.id = shortIdByIri.get(term.id) ?? term.id;
    }
    return classes;
  }

  private throwInputError(reason: string): never {
    throw this.file.createInputError(reason, { line: this.parser.line });
  }

  private declareEntities(doctype: string): void {
    const { ENTITIES } = this.parser;
    for (const [, name, , rawValue] of doctype.matchAll(/<!ENTITY\s+([\w.-]+)\s+(["'])([^"'<]*)\2/g)) {
      if (rawValue.length > MAX_ENTITY_LENGTH) continue;
      const value = rawValue.replace(
        /&([\w.-]+);/g,
        (reference, entityName: string) => ENTITIES[entityName] ?? reference,
      );
      if (value.length <= MAX_ENTITY_LENGTH) ENTITIES[name] = value;
    }
  }

  private createFrame(tag: SaxesTagNS): Frame {
    const attributes: Record<string, string | undefined> = {};
    for (const name in tag.attributes) attributes[tag.attributes[name].local] = tag.attributes[name].value;
    const parentFrame = this.frames.at(-1);
    if (this.frames.length > limits.nesting)
      this.throwInputError(`XML nesting exceeds the limit of ${limits.nesting} levels.`);
    if (!parentFrame) {
      if (tag.local !== "RDF")
        this.throwInputError(`the root element is <${tag.name}>, not <rdf:RDF>. Save the file as RDF/XML or OBO.`);
      this.base = attributes.base ?? "";
      return { childKind: "nodes" };
    }
    if (parentFrame.childKind === "properties") {
      const frame: Frame = {
        childKind: attributes.parseType === "Resource" ? "properties" : "nodes",
        subject: attributes.parseType === "Resource" ? undefined : parentFrame.subject,
        property: tag.local,
        language: attributes.lang || undefined,
        definedClass:
          tag.local === "equivalentClass"
            ? parentFrame.subject
            : tag.local === "intersectionOf"
              ? parentFrame.definedClass
              : undefined,
      };
      if (attributes.resource !== undefined) this.addRelation(frame, this.resolveIri(attributes.resource));
      return frame;
    }
    const rawValue = attributes.ID === undefined ? attributes.about : `#${attributes.ID}`;
    if (rawValue === undefined) return { childKind: "properties", definedClass: parentFrame.definedClass };
    const iri = this.resolveIri(rawValue);
    const subject: Subject = getOrInsertComputed(this.subjects, iri, () => createTerm(iri, this.parser.line));
    this.addRelation(parentFrame, iri);
    this.addRelation({ childKind: "nodes", subject, property: "type" }, `#${tag.local}`);
    if (attributes.label) addLabel(subject, attributes.label);
    return { childKind: "properties", subject };
  }

  private addRelation({ subject, property, definedClass }: Frame, iri: string): void {
    if (definedClass && property === "intersectionOf") {
      definedClass.genera ??= [];
      definedClass.genera.push(iri);
    }
    if (!subject) return;
    if (property === "subClassOf") subject.parents.push(iri);
    if (property === "subClassOf" || (property === "type" && /#(Deprecated)?Class$/.test(iri))) subject.isClass = true;
    if (property === "type" && iri.endsWith("#DeprecatedClass")) subject.isObsolete = true;
  }

  private resolveIri(iri: string): string {
    return /^[a-z]+:/i.test(iri) || !URL.canParse(iri, this.base) ? iri : new URL(iri, this.base).href;
  }
}
