export interface Consent {
  isTrusted: boolean;
  /** The command that the user last agreed to, for this experiment. */
  approved: string | undefined;
  confirm(command: string): PromiseLike<boolean>;
  saveApproval(command: string): PromiseLike<void>;
}

/** An experiment file is untrusted input, so `command` runs only in a trusted workspace, and only exactly as approved. */
export async function checkRunPermission(command: string, consent: Consent): Promise<"yes" | "untrusted" | "declined"> {
  if (!consent.isTrusted) return "untrusted";
  if (consent.approved === command) return "yes";
  if (!(await consent.confirm(command))) return "declined";
  await consent.saveApproval(command);
  return "yes";
}

/** Escapes the control characters and long runs of whitespace that could hide a part of `command`. */
export function escapeHiddenCharacters(command: string): string {
  return command
    .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)
    .replace(/\s{8,}/g, (spaces) => ` ⟨${spaces.length} spaces⟩ `);
}
