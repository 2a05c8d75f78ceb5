import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The toolkit adds an empty style element, to test for `:focus-visible`. */
const EMPTY_STYLE_HASH = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

/** The HTML contains no user data. Its content security policy allows only the bundle, and no network access. */
export function loadWebviewPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const bundleUri = vscode.Uri.joinPath(extensionUri, "dist", "webview");
  const getAssetUri = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(bundleUri, name));
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource} ${EMPTY_STYLE_HASH}; font-src ${webview.cspSource}`;
  webview.options = { enableScripts: true, localResourceRoots: [bundleUri] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Offdiag</title>
<link rel="stylesheet" href="${getAssetUri("main.css")}">
<script type="module" nonce="${nonce}" src="${getAssetUri("main.js")}"></script>
</head>
<body></body>
</html>`;
}
