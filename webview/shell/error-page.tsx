import type { JSX } from "preact";
import type { Diagnostic } from "../../src/core/errors.ts";
import { formatCount } from "../../src/core/text/format.ts";
import { connection } from "../connection.ts";
import { Button, Icon } from "../controls.tsx";
import { LocationLink, ManualLink } from "../links.tsx";
import { openRoleEditor, restoreFocus } from "../role-editor/visibility.ts";

export const fixTitles = {
  labels: "Name the labels…",
  encoding: "Choose the encoding…",
  unlabelled: "Say what it means…",
  examples: "Choose the examples file…",
};

/** Shown instead of the analysis if no load has succeeded yet. */
export function ErrorPage({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element {
  const { message, file, line, excerpt, fix, interpretations } = diagnostic;
  const needsChoice = fix !== undefined || interpretations !== undefined;
  const inputTitle = needsChoice ? "Offdiag needs one more thing" : "This cannot be analyzed yet";
  return (
    <div class="refusal" role="alert">
      <h1>
        <Icon name={needsChoice ? "question" : "error"} /> {diagnostic.isInternal ? "Offdiag failed" : inputTitle}
      </h1>
      <p>{message}</p>
      {file && (
        <figure>
          <figcaption>
            <LocationLink location={{ file, line }} />
          </figcaption>
          {excerpt !== undefined && (
            <pre>
              {line !== undefined && <span class="quiet">{formatCount(line)}</span>}
              <code>{excerpt}</code>
            </pre>
          )}
        </figure>
      )}
      <div class="toolbar" ref={restoreFocus}>
        <FixButtons diagnostic={diagnostic} />
        <Button onClick={() => connection.editor?.reload()}>Reload</Button>
      </div>
      <p class="quiet">
        The analysis appears by itself when the files change.{" "}
        <ManualLink page="files">Which files Offdiag reads</ManualLink>
      </p>
    </div>
  );
}

/** The role editor is always offered, since a wrong role can cause any error. */
export function FixButtons({ diagnostic: { fix, interpretations } }: { diagnostic: Diagnostic }): JSX.Element | null {
  const { editor } = connection;
  if (!editor) return null;
  return (
    <>
      {fix && fix.kind !== "column" && (
        <Button primary onClick={() => void editor.applyFix(fix)}>
          {fixTitles[fix.kind]}
        </Button>
      )}
      <Button primary={fix?.kind === "column" || interpretations !== undefined} onClick={openRoleEditor}>
        Choose columns…
      </Button>
    </>
  );
}
