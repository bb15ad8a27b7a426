import { CONTROLLER_LEASE, KARMADA_NAMESPACE } from "@/core/objects/keys";
import { pause } from "@/server/timing";
import type { Api } from "../../api";
import type { Need, Switches } from "../switches";

const CLUSTER_NAMESPACE = "karmada-cluster";

interface Holder {
  need: Need;
  namespace: string;
  name: string;
}

const holdersFor = (pullMembers: string[]): Holder[] => [
  { need: { part: "controllers" }, namespace: KARMADA_NAMESPACE, name: CONTROLLER_LEASE },
  { need: { part: "scheduler" }, namespace: KARMADA_NAMESPACE, name: "karmada-scheduler" },
  ...pullMembers.flatMap((cluster): Holder[] => [
    { need: { part: "agent", cluster }, namespace: KARMADA_NAMESPACE, name: `karmada-agent-${cluster}` },
    { need: { part: "agent", cluster }, namespace: CLUSTER_NAMESPACE, name: cluster },
  ]),
];

/**
 * Renews the Lease of each running process, and resolves after the first round. The Lease of a stopped process expires.
 */
export async function holdLeases(
  hub: Api,
  switches: Switches,
  pullMembers: string[],
  seconds: number,
  signal: AbortSignal,
) {
  const renew = ({ namespace, name }: Holder) =>
    hub.put({
      kind: "Lease",
      metadata: { namespace, name },
      spec: {
        holderIdentity: "stand-in",
        leaseDurationSeconds: seconds,
        renewTime: new Date().toISOString().replace("Z", "000Z"),
      },
    });
  // If a renewal fails because the control plane is down, the next one makes up for it.
  const round = () =>
    Promise.allSettled(
      holdersFor(pullMembers)
        .filter(({ need }) => switches.allow([need]))
        .map(renew),
    );
  await hub.put({ kind: "Namespace", metadata: { name: CLUSTER_NAMESPACE } });
  await round();
  void (async () => {
    for (await pause(seconds * 150, signal); !signal.aborted; await pause(seconds * 150, signal)) await round();
  })();
}
