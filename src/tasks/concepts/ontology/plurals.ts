const suffixRules: [plural: RegExp, singular: string][] = [
  [/(?<=..[^s])s$/, ""],
  [/(?<=[sxz]|[cs]h)es$/, ""],
  [/ies$/, "y"],
  [/men$/, "man"],
];

/** Returns the candidate singular forms of a lower-case English word, by the regular plural rules. */
export function getSingularForms(word: string): string[] {
  return suffixRules.flatMap(([plural, singular]) => (plural.test(word) ? word.replace(plural, singular) : []));
}
