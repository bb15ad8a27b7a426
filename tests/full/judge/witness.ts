import { objectPath } from "@/server/kube/paths";

/**
 * kube-proxy chooses at random. With a dozen endpoints, this many requests miss one less than once in a million times.
 */
const REQUESTS = 200;

const isReady = ({ status }) => status.conditions?.some(({ type, status }) => type === "Ready" && status === "True");

/** Finds out what really happens to a service's requests. It reads the apiservers raw, and never asks Fairlead. */
export function witnessOf(lab, { pods, nodes }, { id, calledAs }) {
  const list = async (cluster, kind) =>
    (await lab.api(cluster).client.request("GET", objectPath(kind, id.namespace))).items;
  const serviceIn = async (cluster, name) =>
    (await list(cluster, "Service")).find(({ metadata }) => metadata.name === name);
  // A Pod goes on listening, and a client goes on calling, when the Service is gone.
  const [targetPorts, clusterIPs] = [{}, {}];

  /** A ready Pod answers, also while it terminates, on the port that the Service in its own cluster targets. */
  async function serversIn(cluster) {
    targetPorts[cluster] = (await serviceIn(cluster, id.name))?.spec.ports[0].targetPort ?? targetPorts[cluster];
    return (await list(cluster, "Pod")).filter(isReady).map(({ status }) => `${status.podIP}:${targetPorts[cluster]}`);
  }

  async function callFrom(cluster) {
    await nodes[cluster].caughtUp();
    clusterIPs[cluster] = (await serviceIn(cluster, calledAs))?.spec.clusterIP ?? clusterIPs[cluster];
    const tally = clusterIPs[cluster]
      ? await nodes[cluster].call(`http://${clusterIPs[cluster]}`, REQUESTS)
      : { failed: REQUESTS };
    const { failed = 0, ...answers } = tally;
    return { cluster, failed, answering: Object.keys(answers).sort() };
  }

  const inMembers = async (kinds) =>
    (
      await Promise.all(
        lab.members.flatMap((cluster) =>
          kinds.map(async (kind) => (await list(cluster, kind)).map((object) => ({ cluster, kind, ...object }))),
        ),
      )
    ).flat();

  return {
    async traffic(consumers) {
      await pods.answerAt((await Promise.all(lab.members.map(serversIn))).flat());
      return Promise.all(consumers.toSorted().map(callFrom));
    },
    /** Describes the members' objects, for the message of a failed test. */
    describe: async () =>
      (await inMembers(["Service", "EndpointSlice", "Pod"])).map(({ cluster, kind, metadata, spec, ...rest }) => {
        const summary = {
          Service: () => [spec.ports, spec.internalTrafficPolicy],
          EndpointSlice: () => [
            rest.ports,
            rest.endpoints?.map(({ addresses, conditions }) => [addresses[0], conditions]),
          ],
          Pod: () => [rest.status.podIP, { ready: isReady(rest), deleted: metadata.deletionTimestamp }],
        };
        return `${cluster} ${kind} ${metadata.name} ${JSON.stringify(summary[kind]())}`;
      }),
  };
}
