import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import * as vscode from "vscode";
import { writeToUri } from "../../src/extension/editor-actions.ts";

describe("An export from a remote window", () => {
  it("reaches a file that only the editor can write, and leaves nothing behind", async () => {
    const unused = ["watch", "readDirectory", "createDirectory", "readFile", "delete", "rename"];
    const contentByPath = new Map<string, string>();
    const provider = vscode.workspace.registerFileSystemProvider("elsewhere", {
      ...Object.fromEntries(unused.map((name) => [name, () => assert.fail(name)])),
      onDidChangeFile: new vscode.EventEmitter().event,
      stat: () => ({ type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 }),
      writeFile: ({ path }: vscode.Uri, content: Uint8Array) =>
        void contentByPath.set(path, Buffer.from(content).toString()),
    } as any);
    try {
      const temporaryPath = await writeToUri(vscode.Uri.parse("elsewhere:/report.html"), async (file) => {
        await writeFile(file, "page");
        return file;
      });
      assert.deepEqual([[...contentByPath], existsSync(temporaryPath)], [[["/report.html", "page"]], false]);
    } finally {
      provider.dispose();
    }
  });
});
