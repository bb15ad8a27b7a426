import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Size } from "./model";
import type { Cost, Order } from "./replay-server";

export function writeKubeconfig(folder: string, name: string, origin: string): string {
  const kubeconfig = join(folder, `${name}.kubeconfig`);
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      "current-context": "replay",
      clusters: [{ name: "replay", cluster: { server: origin } }],
      users: [{ name: "replay", user: {} }],
      contexts: [{ name: "replay", context: { cluster: "replay", user: "replay" } }],
    }),
  );
  return kubeconfig;
}

export async function startReplay(size: Size, folder: string) {
  const child = fork(new URL("replay-server.ts", import.meta.url), [size], { execArgv: ["--import", "tsx"] });
  const [port] = await once(child, "message");
  const origin = `http://127.0.0.1:${port}`;
  const ask = async <T>(order: Order): Promise<T> => {
    child.send(order);
    return (await once(child, "message"))[0];
  };
  return {
    origin,
    kubeconfig: writeKubeconfig(folder, size, origin),
    /** What each cluster was asked since the last call. */
    cost: () => ask<Record<string, Cost>>("cost"),
    /** The addresses of the lists that were asked for since the last call. */
    listed: async () => (await ask<string[]>("listed")).map((path) => origin + path),
    hang: (members: string[]) => ask({ hang: members }),
    storm: (perSecond: number, seconds: number, resizes = false) =>
      ask<number>({ storm: { perSecond, seconds, resizes } }),
    close: () => child.disconnect(),
  };
}

export type Replay = Awaited<ReturnType<typeof startReplay>>;
