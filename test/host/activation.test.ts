import assert from "node:assert/strict";
import * as vscode from "vscode";

describe("Activation", () => {
  it("registers every command that the manifest offers", async () => {
    const extension = vscode.extensions.getExtension("offdiag.offdiag");
    assert.ok(extension);
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    const contributed: string[] = extension.packageJSON.contributes.commands.map(({ command }: any) => command);
    assert.ok(contributed.includes("offdiag.analyze"));
    assert.deepEqual(
      contributed.filter((command) => !registered.includes(command)),
      [],
    );
  });
});
