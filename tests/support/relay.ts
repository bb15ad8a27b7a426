import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A TCP relay to a port on loopback, whose connections can be cut or made to fall silent. */
export async function relayTo(port) {
  const pairs = new Set();
  const relay = {
    accepted: 0,
    cut() {
      for (const pair of pairs) for (const socket of pair) socket.destroy();
    },
    /** Open connections stay open, and pass nothing more. */
    silence() {
      for (const [near, far] of pairs) {
        far.unpipe(near);
        near.unpipe(far);
      }
    },
  };
  const server = createServer((near) => {
    relay.accepted++;
    const pair = [near, connect(port, "127.0.0.1")];
    pairs.add(pair);
    for (const socket of pair) socket.on("error", () => {}).on("close", () => pairs.delete(pair));
    near.pipe(pair[1]).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return Object.assign(relay, { port: server.address().port });
}
