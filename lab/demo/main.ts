import { once } from "node:events";
import { complain, interrupted } from "@/server/cli/terminal";
import { failureOf } from "@/server/problem";
import { pause } from "@/server/timing";
import { serveFairlead } from "../fairlead";
import { PULL_MEMBER, startLab } from "../lab";
import { type Churning, stageDemoFleet } from "./fleet";

const NOTICE =
  "This is a lab: real apiservers, but none of Karmada's controllers and no running Pods. Karmada's objects are staged, so a new service needs Sync.";
const CHURN_MS = 4000;
const GRACE = "3s";

async function churn(services: Churning[], signal: AbortSignal): Promise<void> {
  for (let turn = 0; ; turn++) {
    await pause(CHURN_MS, signal);
    const { app, cluster, carried } = services[turn % services.length] as Churning;
    if (signal.aborted) return;
    // Whoever tries the demo may have broken this service on purpose.
    await app
      .pods(cluster)
      .then(({ length }) => app.scale(cluster, length > 2 ? 2 : 3))
      .then(() => app.carry(carried ? [cluster] : []))
      .catch(() => undefined);
  }
}

async function main(): Promise<void> {
  console.log("Starting the lab: etcd, a control plane and three members...");
  const lab = await startLab();
  const stopping = new AbortController();
  try {
    console.log("Staging its services...");
    const churning = await stageDemoFleet(lab);
    const args = [
      "--kubeconfig",
      lab.kubeconfig,
      "--member",
      `${PULL_MEMBER}=${PULL_MEMBER}`,
      "--grace",
      GRACE,
      "--notice",
      NOTICE,
      ...process.argv.slice(2),
    ];
    const server = await serveFairlead(lab.processes, args);
    console.log(
      `\n${NOTICE}\n\n  Fairlead is at ${server.link}\n  The lab's kubeconfig is ${lab.kubeconfig}\n\nCtrl-C stops it, and removes it all.`,
    );
    void churn(churning, stopping.signal);
    await Promise.race([
      interrupted(),
      once(server.child, "exit").then(() => Promise.reject(new Error(`Fairlead ended: ${server.output()}`))),
    ]);
  } finally {
    stopping.abort();
    await lab.close();
  }
}

await main().catch((error) => {
  complain(failureOf(error));
  process.exitCode = 1;
});
process.exit();
