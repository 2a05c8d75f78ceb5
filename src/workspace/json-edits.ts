// Edits JSON with comments. `modify` alone deletes the comments around a removed key, and moves the one after the last key.
import { applyEdits, type Edit, findNodeAtLocation, modify, type Node, parseTree, visit } from "jsonc-parser";

/** A value for a key of the experiment file; without a value, the key is removed. */
export interface SettingEdit {
  path: string[];
  value?: unknown;
  /** Renames the last key of `path` and keeps its value. */
  newKey?: string;
}

export function applySettingEdits(text: string, edits: readonly SettingEdit[], eol: string): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length, eol };
  return edits.reduce((result, { path, value, newKey }) => {
    const node = findNode(result, path);
    if (newKey !== undefined) {
      const key = node?.parent?.children?.[0];
      return key
        ? applyEdits(result, [{ offset: key.offset, length: key.length, content: JSON.stringify(newKey) }])
        : result;
    }
    if (value === undefined) return node?.parent ? removeProperty(result, node.parent, eol) : result;
    // The new key is inserted into the deepest existing object.
    const parentPath = path.slice(
      0,
      path.findLastIndex((_, depth) => findNode(result, path.slice(0, depth))),
    );
    const previous = node ? undefined : findNode(result, parentPath)?.children?.at(-1);
    const trailingComment = previous && /^,?([ \t]*\/\/.*)/.exec(result.slice(getEndOffset(previous)));
    if (!trailingComment) return applyEdits(result, modify(result, path, value, { formattingOptions }));
    // The trailing comment is removed while the key is inserted, and restored after the comma.
    const textWithoutComment =
      result.slice(0, getEndOffset(previous)) + result.slice(getEndOffset(previous)).replace(trailingComment[1], "");
    const textWithKey = applyEdits(textWithoutComment, modify(textWithoutComment, path, value, { formattingOptions }));
    const offset = getEndOffset(findNode(textWithKey, parentPath)?.children?.at(-2) as Node) + 1;
    return applyEdits(textWithKey, [{ offset, length: 0, content: trailingComment[1] }]);
  }, text);
}

function findNode(text: string, path: readonly string[]): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, [...path]);
}

function getEndOffset({ offset, length }: Node): number {
  return offset + length;
}

/** Removes a key, its value and one comma. Comments inside the value are preserved. */
function removeProperty(text: string, property: Node, eol: string): string {
  const siblings = property.parent?.children ?? [];
  const index = siblings.indexOf(property);
  const nextOffset = siblings[index + 1]?.offset ?? getEndOffset(property.parent as Node);
  const previousEndOffset = index > 0 ? getEndOffset(siblings[index - 1]) : property.offset;
  const indent = /[ \t]*$/.exec(text.slice(text.lastIndexOf("\n", property.offset) + 1, property.offset))?.[0];
  let [comments, commaOffset] = ["", -1];
  visit(text, {
    onComment(offset, length) {
      if (offset > property.offset && offset < getEndOffset(property))
        comments += text.slice(offset, offset + length) + eol + indent;
    },
    onSeparator(character, offset) {
      const isAdjacent =
        (offset >= previousEndOffset && offset < property.offset) ||
        (offset >= getEndOffset(property) && offset < nextOffset);
      if (character === "," && isAdjacent) commaOffset = offset;
    },
  });
  const edits: Edit[] = [{ offset: property.offset, length: property.length, content: `${comments}\0` }];
  if (commaOffset >= 0) edits.push({ offset: commaOffset, length: 1, content: "" });
  // NUL cannot occur in JSON, so it marks the line that may now be empty.
  return applyEdits(text, edits).replace(/\r?\n[ \t]*\0[ \t]*(?=\r?\n)|\0 ?/, "");
}
