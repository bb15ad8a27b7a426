import { once } from "node:events";
import { createServer, get, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { noop, pick } from "es-toolkit";
import pLimit from "p-limit";
import { CONTROL_PLANE, setUpLab } from "@/lab/lab";
import { startServers } from "@/lab/servers";
import { objectPath } from "@/server/kube/paths";
import { planFleet, type Size } from "./model";
import { objectMaker } from "./objects";
import { type Replay, startReplay, writeKubeconfig } from "./replay";

const WORKS = objectPath("Work");

/** A lab whose control plane holds the fleet's Works. Writing them through its apiserver would take many minutes. */
async function labWithWorks(size: Size) {
  const servers = await startServers({ members: [], karmada: true, users: [], oidc: false });
  const lab = await setUpLab({ members: [], standIns: false }, servers);
  const keys = servers.keysOf(CONTROL_PLANE);
  const works = [...(await objectMaker()).ofFleet(planFleet(size))].filter(({ kind }) => kind === "Work");
  await pLimit(16).map(works, ({ make }) => keys.put(make()));
  return lab;
}

/** A replay whose Works come from a real kube-apiserver and etcd. They are half of the fleet's bytes, in one list. */
export async function startReplayWithRealWorks(size: Size, folder: string) {
  const [lab, replay] = await Promise.all([labWithWorks(size), startReplay(size, folder)]);
  const front = createServer({ keepAliveTimeout: 0 }, async ({ url = "" }, response) => {
    const answer: IncomingMessage | undefined = url.startsWith(WORKS)
      ? await lab.hub.client.open("GET", url, { timeoutMs: 600_000 }).catch(() => undefined)
      : (await once(get(replay.origin + url), "response"))[0];
    if (!answer) return response.writeHead(502).end();
    response.writeHead(answer.statusCode ?? 502, pick(answer.headers, ["content-encoding"])).flushHeaders();
    return pipeline(answer, response, noop);
  }).listen(0, "127.0.0.1", 4096);
  await once(front, "listening");
  const origin = `http://127.0.0.1:${(front.address() as AddressInfo).port}`;
  const listed: Replay["listed"] = async () => [
    `${origin}${WORKS}?limit=500`,
    ...(await replay.listed()).map((address) => address.replace(replay.origin, origin)),
  ];
  async function close(): Promise<void> {
    front.close().closeAllConnections();
    replay.close();
    await lab.close();
  }
  return { kubeconfig: writeKubeconfig(folder, `${size}-real-works`, origin), listed, close };
}
