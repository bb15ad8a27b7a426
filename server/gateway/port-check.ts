import { once } from "node:events";
import { createServer } from "node:net";

/** Listens for a moment, and returns the error if it cannot. */
export async function whyCannotListen(host: string, port: number): Promise<NodeJS.ErrnoException | undefined> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, host), "listening");
    await once(server.close(), "close");
    return undefined;
  } catch (error) {
    return error as NodeJS.ErrnoException;
  }
}
