/** The code of a missing gold label or prediction. */
export const NO_LABEL = -1;
/** The code of a free-text answer that matches no label. */
export const UNPARSED = -2;
/** The code of a best score that is below its label's threshold. */
export const REJECTED = -3;

/** The names of the three codes above, indexed by `-1 - code`. */
export const nonLabelNames = ["(missing)", "(unparsed)", "(rejected)"] as const;

/** The name of an empty list of labels, on screen and in a query. */
export const NONE = "(none)";

export function getLabelName(labels: readonly string[], code: number): string {
  return code >= 0 ? labels[code] : nonLabelNames[-1 - code];
}
