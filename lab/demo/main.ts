import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { DemoFlags } from "@/server/cli/demo";
import { VARIABLE_PREFIX } from "@/server/cli/environment";
import { interrupted, note } from "@/server/cli/terminal";
import { ExpectedError, messageOf } from "@/server/expected-error";
import { findHaproxy } from "@/server/gateway/haproxy/program";
import { pause } from "@/server/timing";
import { serveFairlead, startFairlead } from "../fairlead";
import { type Lab, PULL_MEMBER, startLab } from "../lab";
import { freePorts } from "../processes/ports";
import { type Churning, stageDemoBalancer, stageDemoFleet, stagePlainDemoFleet } from "./fleet";
import { FAILING_MEMBER, failOnEnter } from "./outage";

const NOTICE = `This is a lab with staged faults: the apiservers are real, but Karmada is a stand-in and no Pod runs. Press Enter in its terminal to make ${FAILING_MEMBER} fail, and again to bring it back.`;
const PLAIN_NOTICE =
  "This is a lab: the apiservers are real, but no Pod runs. Its hub is not Karmada, so an import needs Sync.";
const NO_PODS = "No Pods run in this lab, so traffic cannot be tested.";
const CHURN_MS = 4000;
const GRACE = "3s";

async function churn(services: Churning[], signal: AbortSignal): Promise<void> {
  for (let turn = 0; ; turn++) {
    await pause(CHURN_MS, signal);
    if (signal.aborted) return;
    const pods = Math.floor(turn / services.length) % 2 === 0 ? 3 : 2;
    // Whoever tries the demo may have broken this service on purpose.
    await services[turn % services.length]?.(pods).catch(() => undefined);
  }
}

/** Without HAProxy the service is still created, and its page says that no gateway runs. */
async function startGateway(lab: Lab, connect: string[]): Promise<void> {
  const [port = 0] = await freePorts(1);
  await stageDemoBalancer(lab, port);
  await findHaproxy(undefined).then(
    () => startFairlead(lab.processes, ["gateway", ...connect]),
    (error) => note(`The demo runs no gateway. ${messageOf(error)}`),
  );
}

/** Settings that are meant for a real fleet must not reach the commands that the demo starts. */
function forgetSettings(): void {
  for (const name of Object.keys(process.env))
    if (name.startsWith(VARIABLE_PREFIX) && name !== "FAIRLEAD_TOKEN") delete process.env[name];
}

type StartConsole = (lab: Lab, args: string[], notice: string) => Promise<{ child: ChildProcess; output(): string }>;

/** Runs the lab, and the console that `startConsole` starts with the given flags of `serve`, until Ctrl-C. */
export async function withDemoLab({ port, withoutKarmada }: DemoFlags, startConsole: StartConsole): Promise<void> {
  forgetSettings();
  console.log("Starting the lab: etcd, a control plane and three members...");
  const karmada = !withoutKarmada;
  const lab = await startLab({ karmada, reacting: karmada });
  const notice = karmada ? NOTICE : PLAIN_NOTICE;
  const stopping = new AbortController();
  try {
    console.log("Staging its services...");
    const churning = await (karmada ? stageDemoFleet : stagePlainDemoFleet)(lab);
    const connect = [
      "--kubeconfig",
      lab.kubeconfig,
      ...(karmada ? [PULL_MEMBER] : lab.members).flatMap((member) => ["--member", `${member}=${member}`]),
    ];
    if (karmada) await startGateway(lab, connect);
    const args = [...connect, "--port", String(port), "--grace", GRACE, "--notice", notice, "--refuse-probes", NO_PODS];
    const server = await startConsole(lab, args, notice);
    failOnEnter(lab, process.stdin, stopping.signal);
    void churn(churning, stopping.signal);
    await Promise.race([
      interrupted(),
      once(server.child, "exit").then(() => Promise.reject(new ExpectedError(`Fairlead ended: ${server.output()}`))),
    ]);
  } finally {
    stopping.abort();
    await lab.close();
  }
}

export const runDemo = (flags: DemoFlags, serveFlags: string[]) =>
  withDemoLab(flags, async (lab, args, notice) => {
    // The usual reason is a wrong flag, which is not a fault in Fairlead.
    const server = await serveFairlead(lab.processes, [...args, ...serveFlags]).catch((error) => {
      throw new ExpectedError(messageOf(error), { cause: error });
    });
    console.log(
      `\n${notice}\n\n  Fairlead is at ${server.link}\n  The lab's kubeconfig is ${lab.kubeconfig}\n\nCtrl-C stops it, and removes it all.`,
    );
    return server;
  });
