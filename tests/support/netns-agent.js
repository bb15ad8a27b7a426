// Runs inside a closed network namespace, and takes its orders through a socket file.
import { once } from "node:events";
import { createServer, get } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { pipeline } from "node:stream";
import { json, text } from "node:stream/consumers";

/** The kernel makes a connection at once or never, so this only ends the wait for packets that were dropped. */
const CONNECT_MS = 250;
const MOST_KEPT = 100;

const servers = new Map();
const sockets = [];

const callOnce = (url) =>
  new Promise((resolve) => {
    const fail = () => resolve("failed");
    const request = get(url, { agent: false }, (response) => text(response).then(resolve, fail)).on("error", fail);
    // A busy process runs its timers before it notices a connection, so wait one more turn of the event loop.
    request.on("socket", (socket) =>
      setTimeout(() => setImmediate(() => socket.connecting && request.destroy()), CONNECT_MS),
    );
  });

const orders = {
  /**
   * Runs an HTTP server at each of these `host:port` addresses, and stops all others. Each answers with its address.
   */
  async answerAt(places) {
    for (const [place, server] of servers)
      if (!places.includes(place)) {
        server.close().closeAllConnections();
        servers.delete(place);
      }
    for (const place of places.filter((each) => !servers.has(each))) {
      const [host, port] = place.split(":");
      servers.set(place, createServer((_, response) => response.end(host)).listen(port, host));
      servers.get(place).on("connection", (socket) => sockets.length < MOST_KEPT && sockets.push(socket));
      await once(servers.get(place), "listening");
    }
  },

  /** How many bytes came on each of the first connections. */
  visits: () => sockets.map(({ bytesRead }) => bytesRead),

  /** Each request has a connection of its own. Gives how often each answer came. */
  async call(url, amount) {
    const tally = {};
    for (const answer of await Promise.all(Array.from({ length: amount }, () => callOnce(url))))
      tally[answer] = (tally[answer] ?? 0) + 1;
    return tally;
  },

  async relay(port, path) {
    const server = createTcpServer((near) => pipeline(near, connect(path), near, () => {}));
    await once(server.listen(port, "127.0.0.1"), "listening");
  },
};

createServer(async (request, response) => {
  const [order, ...args] = await json(request);
  response.end(JSON.stringify((await orders[order](...args)) ?? null));
}).listen(process.argv[2]);
