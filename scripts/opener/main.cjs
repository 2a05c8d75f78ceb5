// A file named at start-up opens before a new profile knows of Offdiag's editor, so as plain text. This opens it after.
const { commands, Uri, workspace } = require("vscode");

exports.activate = () => {
  const experiment = Uri.joinPath(workspace.workspaceFolders[0].uri, "wordnet.offdiag.json");
  commands.executeCommand("vscode.open", experiment, { preview: false });
};
