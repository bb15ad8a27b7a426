import { isDeepStrictEqual } from "node:util";
import { servicePath } from "@/core/fleet/service-id";
import { pause } from "@/server/timing";
import { CONSUMER, crowdedLab, PROVIDER, serveSettled, setEndpoints, settled } from "./on-lab";
import { memoryOf, type Server, show, socketsOf, stalledStream } from "./probes";

const CHANGES_PER_SECOND = 20;

/** Churns a lab while its members restart in turn, and then compares the server's state with that of a new server. */
export async function soak(minutes: number): Promise<void> {
  const lab = await crowdedLab();
  try {
    const server = await serveSettled(lab);
    const over = new AbortController();
    const stalled = stalledStream(server);
    let changes = 0;
    const churn = async () => {
      for (let turn = 0; !over.signal.aborted; turn++) {
        void setEndpoints(lab, turn * 7, 1 + (turn % 9)).then(
          () => changes++,
          () => {},
        );
        if (turn % 10 === 0)
          void server
            .get(turn % 20 ? "/services?limit=100" : `/services/bench/svc-${turn % 997}`)
            .then((response) => response.arrayBuffer());
        await pause(1000 / CHANGES_PER_SECOND);
      }
    };
    const churning = churn();
    for (let minute = 1; minute <= minutes; minute++) {
      const ends = pause(60_000);
      const member = minute % 4 === 1 ? PROVIDER : CONSUMER;
      if (minute % 2 === 1) {
        await lab.stopApiserver(member);
        await pause(5000);
        await lab.startApiserver(member);
      }
      await ends;
      show(
        `Minute ${minute}, after ${changes} changes`,
        `${memoryOf(server).toFixed(0)} MB, ${socketsOf(server)} sockets`,
      );
    }
    over.abort();
    await churning;
    await pause(5000);
    await settled(server);
    stalled.destroy();
    const fresh = await serveSettled(lab, "--read-only");
    const stateOf = async (each: Server) => {
      const { services } = await (await each.get("/services")).json();
      const reports = [];
      for (const id of services) reports.push(await (await each.get(servicePath(id))).json());
      return reports;
    };
    // The fresh one reads Pods and Nodes only once a report asks for them.
    await stateOf(fresh);
    if (!isDeepStrictEqual(await stateOf(server), await stateOf(fresh)))
      throw new Error("The final state is not that of a fresh start.");
    show("The full report of every service equals that of a fresh start", "yes");
  } finally {
    await lab.close();
  }
}
