const { createInterface } = require("node:readline");

function serializeErrors(_key, value) {
  return value instanceof Error ? value.stack : value;
}

/** Offers `functions` to the socket's other end, and returns that end's. */
exports.createRpcChannel = async (socket, functions) => {
  const { createBirpc } = await import("birpc");
  const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
  const remote = createBirpc(functions, {
    post: (message) => socket.write(`${JSON.stringify(message, serializeErrors)}\n`),
    on: (receive) => lines.on("line", (line) => receive(JSON.parse(line))),
    timeout: 120_000,
  });
  socket.on("close", () => remote.$close());
  return remote;
};
