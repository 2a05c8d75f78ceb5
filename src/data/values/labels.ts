import type { Settings } from "../settings.ts";

/** What programs print around a value. The first group is the value. */
const wrappers = [
  /^__label__(\S+)$/,
  /^\[ ?(-?\d*\.\d*(?:e[-+]\d+)?) *\]$/,
  /^(?:torch\.)?tensor\(\[?([^,[\]]*)\]?(?:, *(?:device|dtype|grad_fn)=[^,]*)*\)$/,
  /^(?:np|numpy)\.\w+\((.*)\)$/s,
  /^\(([^,]*|'[^']*'|"[^"]*"),\s*\)$/,
];

/** A row of an array of shape (n, 1). A bare word in brackets is a literal label. */
const oneItemList = /^\[ *(?:(-?\d+|True|False|true|false)|'([^']+)'|"([^"]+)") *\]$/;

export function unwrapValue(text: string): string {
  for (const wrapper of wrappers) {
    const inner = text.length < 1000 ? wrapper.exec(text)?.[1] : undefined;
    if (inner !== undefined) return unwrapValue(inner.trim().replace(/^(['"])(.*)\1$/s, "$2"));
  }
  return text;
}

function normaliseInteger(text: string): string | undefined {
  if (/^(true|np\.true_)$/i.test(text)) return "1";
  if (/^(false|np\.false_)$/i.test(text)) return "0";
  const digits = /^(?:LABEL_|\+)?(-?(?:0|[1-9]\d*))(?:\.0*|,00?)?$/i.exec(text)?.[1];
  if (digits) return digits === "-0" ? "0" : digits;
  const isScientific = /^[-+]?\d(\.\d*)?e[-+]?\d+$/i.test(text);
  return isScientific && Number.isSafeInteger(Number(text)) ? String(Number(text)) : undefined;
}

/** The canonical form of a label: trimmed, in NFC, unwrapped, and an integer as digits only. Empty if missing. */
export function normaliseLabel(rawLabel: string): string {
  const text = unwrapValue(rawLabel.trim().replace(oneItemList, "$1$2$3")).trim().normalize("NFC");
  return normaliseInteger(text) ?? text;
}

/** Folds case and character width, and strips quotes and a final full stop. */
export function foldLabel(label: string): string {
  const narrow = label.replace(/[\u3000\uff01-\uffee]+/g, (text) => text.normalize("NFKC"));
  return normaliseLabel(narrow.replace(/^["'`“”‘’]+/, "").replace(/\.?["'`“”‘’]{0,3}\.?$/, "")).toLowerCase();
}

/** The names that an experiment's `labels` give, in their order. */
export function getLabelNames(settings: Pick<Settings, "labels">): string[] {
  return (settings.labels ?? []).map((label) => String(label).trim().normalize("NFC"));
}

/** Returns a function that normalises a raw label, and replaces an index with its name in `settings.labels`. */
export function createLabelReader(settings: Pick<Settings, "labels">): (rawLabel: string) => string {
  const names = getLabelNames(settings);
  const nameByLabel = new Map(names.map((name) => [normaliseLabel(name), name]));
  return (rawLabel) => {
    const label = normaliseLabel(rawLabel);
    const byPosition = /^(0|[1-9]\d*)$/.test(label) ? names[Number(label)] : undefined;
    // Where the names are numbers themselves, only LABEL_1 is surely a position.
    if (byPosition !== undefined && /^\s*LABEL_/i.test(rawLabel)) return byPosition;
    return nameByLabel.get(label) ?? byPosition ?? label;
  };
}

/** In scikit-learn's order: by size if all are numbers, and otherwise by character. */
export function sortLabels(labels: Iterable<string>): string[] {
  const sorted = [...labels].sort();
  const areNumbers = sorted.every((label) => /^-?(0|[1-9]\d*)(\.\d+)?$/.test(label));
  return areNumbers ? sorted.sort((a, b) => Number(a) - Number(b)) : sorted;
}
