// The floor: one watch and one write, with no plan, no precondition and no Lease.
import pLimit from "p-limit";
import { LABEL, SLICE_MANAGER } from "@/core/objects/keys";
import { Routes } from "@/server/fleet/routes";
import { objectPath, queryPath } from "@/server/kube/paths";

const { connect, namespace, provider, consumer } = JSON.parse(process.argv[2] ?? "");
const routes = new Routes(connect);
const [from, to] = await Promise.all([routes.connect(provider, []), routes.connect(consumer, [])]);

const { metadata } = await from.request<{ metadata: { resourceVersion: string } }>(
  "GET",
  objectPath("EndpointSlice", namespace),
);
const watch = await from.open(
  "GET",
  queryPath("EndpointSlice", { namespace }, { watch: "true", resourceVersion: metadata.resourceVersion }),
  { timeoutMs: 3_600_000 },
);
console.log("Watching");

// As many as the engine has. With no limit, it would spend a burst after quiet on 300 TLS handshakes.
const inFlight = pLimit(32);
let rest = "";
for await (const chunk of watch.setEncoding("utf8")) {
  const lines = (rest + chunk).split("\n");
  rest = lines.pop() ?? "";
  for (const line of lines) {
    const { metadata: source, ...content } = JSON.parse(line).object;
    const name = `copy-${source.name}`;
    const labels = {
      [LABEL.serviceName]: source.labels[LABEL.serviceName],
      [LABEL.sliceManager]: SLICE_MANAGER.dispatch,
    };
    const body = { ...content, metadata: { name, labels } };
    void inFlight(() => to.request("PUT", objectPath("EndpointSlice", namespace, name), { body, timeoutMs: 60_000 }));
  }
}
