const { connect } = require("node:net");
const { compileFunction } = require("node:vm");
const vscode = require("vscode");
const { createRpcChannel } = require("./channel.cjs");

exports.activate = async () => {
  await createRpcChannel(connect(process.env.OFFDIAG_TEST_BRIDGE), {
    evaluate: (source, argument) => compileFunction(`return (${source})`)()(vscode, argument),
  });
};
