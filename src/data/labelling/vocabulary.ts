import { toColumnKey } from "../joining/column-names.ts";
import type { Settings } from "../settings.ts";
import { createLabelReader, foldLabel, getLabelNames, sortLabels } from "../values/labels.ts";

/** The labels of the gold and the experiment, against which raw labels are matched. */
export class Vocabulary {
  /** The names in the experiment's `labels`. */
  readonly names: readonly string[];
  readonly read: (rawLabel: string) => string;
  /** Pairs of known labels that are equal after `foldLabel`. */
  readonly nearDuplicates: string[][] = [];
  private readonly knownLabels: Set<string>;
  /** The label for each folded key, or null if two labels share the key. */
  private readonly labelByFoldedKey = new Map<string, string | null>();

  constructor(settings: Settings, gold: Iterable<string>) {
    this.names = getLabelNames(settings);
    this.read = createLabelReader(settings);
    this.knownLabels = new Set([...gold, ...this.names]);
    for (const label of this.knownLabels) {
      const key = toColumnKey(foldLabel(label));
      const nearDuplicate = this.labelByFoldedKey.get(key);
      if (nearDuplicate && foldLabel(nearDuplicate) === foldLabel(label))
        this.nearDuplicates.push([nearDuplicate, label]);
      this.labelByFoldedKey.set(key, this.labelByFoldedKey.has(key) ? null : label);
    }
  }

  has(label: string): boolean {
    return this.knownLabels.has(label);
  }

  /** The known label that this is, or differs from only in case, quotes or a final full stop; else `rawLabel` normalised. */
  match(rawLabel: string): string {
    const label = this.read(rawLabel);
    if (this.knownLabels.has(label)) return label;
    const folded = foldLabel(label);
    const nearMatch = this.labelByFoldedKey.get(toColumnKey(folded));
    if (nearMatch && foldLabel(nearMatch) === folded) return nearMatch;
    return nearMatch === undefined && this.knownLabels.has(this.read(folded)) ? this.read(folded) : label;
  }

  /** Like `match`, for a label in a column's name, where a space equals an underscore. */
  matchName(rawLabel: string): string {
    const label = this.match(rawLabel);
    return this.knownLabels.has(label) ? label : (this.labelByFoldedKey.get(toColumnKey(foldLabel(label))) ?? label);
  }

  /** In the order of the experiment's `labels`, and the rest sorted. */
  orderLabels(labels: Iterable<string>): string[] {
    const rest = new Set(labels);
    return [...this.names.filter((name) => rest.delete(name)), ...sortLabels(rest)];
  }
}
