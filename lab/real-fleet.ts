import { KARMADA_NAMESPACE } from "@/core/objects/keys";
import { ExpectedError } from "@/server/expected-error";
import { Routes } from "@/server/fleet/routes";
import { Api } from "./api";

/**
 * The real Karmada that FLEET_KUBECONFIG names, with FLEET_CONTEXT and FLEET_MEMBERS (`NAME=CONTEXT,...`).
 * It is never taken from KUBECONFIG, so that nothing is written to a fleet by accident.
 */
export async function connectToRealFleet() {
  const { FLEET_KUBECONFIG: kubeconfig, FLEET_CONTEXT: context, FLEET_MEMBERS: direct = "" } = process.env;
  if (!kubeconfig)
    throw new ExpectedError("Set FLEET_KUBECONFIG to the kubeconfig of a Karmada in which a namespace may be made.");
  const pairs = direct.split(",").filter(Boolean);
  const connect = {
    kubeconfig,
    context,
    members: Object.fromEntries(pairs.map((pair) => pair.split("=", 2))),
    leaseNamespace: KARMADA_NAMESPACE,
  };
  const routes = new Routes(connect);
  const hub = new Api(routes.hub);
  const clusters = await hub.list("Cluster");
  const names = clusters.map(({ metadata }) => metadata.name);
  const reachable = names.filter((name) => routes.access(name, clusters).route !== "none");
  return {
    hub,
    connect,
    reachable,
    unreachable: names.filter((name) => !reachable.includes(name)),
    flags: [
      "--kubeconfig",
      kubeconfig,
      ...(context ? ["--context", context] : []),
      ...pairs.flatMap((pair) => ["--member", pair]),
    ],
    member: async (name: string) => new Api(await routes.connect(name, clusters)),
  };
}
