import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the NodePorts, and below the ports that the kernel picks for other sockets. */
const [FIRST_PORT, PORT_LIMIT] = [20_000, 30_000];

/** Holds the UDP port of the same number until this process ends, so that no other lab picks the TCP port. */
async function reserve(port: number): Promise<boolean> {
  const lock = createSocket("udp4").unref();
  try {
    await once(lock.bind(port, "127.0.0.1"), "listening");
    const probe = createServer().listen(port, "127.0.0.1");
    await once(probe, "listening");
    await once(probe.close(), "close");
    return true;
  } catch (error) {
    lock.close();
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    return false;
  }
}

/** TCP ports on loopback that stay free while a program starts or restarts, even if several labs run at once. */
export async function freePorts(amount: number): Promise<number[]> {
  const ports: number[] = [];
  while (ports.length < amount) {
    const port = randomInt(FIRST_PORT, PORT_LIMIT);
    if (await reserve(port)) ports.push(port);
  }
  return ports;
}
