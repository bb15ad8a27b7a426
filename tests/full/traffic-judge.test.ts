import fc from "fast-check";
import { beforeAll, expect, onTestFailed, onTestFinished, test } from "vitest";
import { DeclaredApp } from "@/lab/declared-app";
import { serveFairlead } from "@/lab/fairlead";
import { podPrefix } from "@/lab/shapes/cluster";
import { CAN_ROUTE, nodeNetwork, podNetwork } from "../support/kube-proxy";
import { reportFrom, useLab } from "../support/lab";
import { GRACE_PERIOD_MS, waitForAgreement, withHealths } from "./judge/agreement";
import { deleteOrphanedWorks, faultsOf, PODS, SHARING } from "./judge/faults";
import { MECHANISMS } from "./judge/mechanisms";
import { relaysToMembers } from "./judge/member-relays";
import { stepsAmong } from "./judge/steps";
import { cutOffIn } from "./judge/verdict";
import { witnessOf } from "./judge/witness";

const SEED = Number(process.env.TRAFFIC_SEED ?? 1);
const STEPS = Number(process.env.TRAFFIC_STEPS ?? 50);

const lab = useLab({ reacting: true });
const networks = { nodes: {} };

beforeAll(async () => {
  if (!CAN_ROUTE) return;
  networks.pods = await podNetwork(lab);
  for (const cluster of lab.members) networks.nodes[cluster] = await nodeNetwork(lab, cluster, networks.pods);
});

test.runIf(CAN_ROUTE).each(MECHANISMS)("what Fairlead says of a $kind is what requests find", async (mechanism) => {
  const draws = fc.sample(fc.noBias(fc.nat()), {
    seed: SEED + MECHANISMS.indexOf(mechanism) * 1e6,
    numRuns: 40 * STEPS,
  });
  const pick = (items) => items[draws.pop() % items.length];
  const app = await DeclaredApp.deploy(lab, { namespace: mechanism.kind.toLowerCase(), name: "cart", pods: PODS });
  await mechanism.declare(app, SHARING);
  const witness = witnessOf(lab, networks, { id: app.id, calledAs: mechanism.prefix + app.id.name });
  const relays = await relaysToMembers(lab);
  const server = await serveFairlead(lab.processes, [
    ...relays.flags,
    "--sync-namespaces",
    app.id.namespace,
    "--grace",
    `${GRACE_PERIOD_MS}ms`,
  ]);
  onTestFinished(async () => {
    lab.fleet.startAll();
    await server.stop();
  });
  const read = () => reportFrom(server, app);
  const isInHiddenMember = (address) =>
    [...relays.hidden].some((cluster) => address.startsWith(`${podPrefix(lab.members.indexOf(cluster))}.`));

  let before = { provenCutOff: [] };
  async function findTruth({ cured }) {
    await lab.fleet.settled();
    if (cured) await deleteOrphanedWorks(lab);
    const sharing = await mechanism.sharing(lab.hub, app.id);
    const traffic = await witness.traffic(sharing.consumers);
    const hidden = [...relays.hidden];
    // Fairlead can know that these consumers are cut off: it can read every member, or could at some time since their
    // last answer.
    const provenCutOff = cutOffIn(traffic).filter((each) => hidden.length === 0 || before.provenCutOff.includes(each));
    return { ...sharing, traffic, hidden, isInHiddenMember, provenCutOff, cured };
  }

  const log = [`TRAFFIC_SEED=${SEED}`];
  onTestFailed(async () => console.error([...log, ...(await witness.describe())].join("\n")));
  for (const step of stepsAmong(faultsOf({ lab, app, mechanism, relays, pick }), pick, STEPS)) {
    log.push(step.name);
    const { truth, report, wrong, healths } = await withHealths(read, async () => {
      await step.apply();
      return waitForAgreement(read, () => findTruth(step));
    });
    log.push(`  ${report.health} ${JSON.stringify(truth.traffic)}`);
    const staysCutOff = truth.provenCutOff.some((each) => before.provenCutOff.includes(each));
    if (staysCutOff && !step.mayMend && String(healths) !== "broken") wrong.push(`it stays broken, and was ${healths}`);
    if (wrong.length > 0) log.push(JSON.stringify(report));
    expect(wrong, `TRAFFIC_SEED=${SEED}, after "${step.name}"`).toEqual([]);
    before = truth;
  }
});
