import { once } from "node:events";
import { createServer } from "node:https";
import { json } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { resourcePath } from "@/server/kube/paths";

const API_VERSION = "admissionregistration.k8s.io/v1";

let serial = 0;

function responseTo({ uid }, { refusal, patch } = {}) {
  if (refusal) return { uid, allowed: false, status: { code: 403, message: refusal } };
  const patching = patch && { patchType: "JSONPatch", patch: Buffer.from(JSON.stringify(patch)).toString("base64") };
  return { uid, allowed: true, ...patching };
}

/**
 * Puts a real mutating webhook in front of a cluster's Services, slices and Works, until the test ends. It is asked
 * about each write to an object of Fairlead's in the namespace, and `decide` may answer with a `refusal` or a JSON
 * `patch`. Returns the writes that it has seen.
 */
export async function admit(lab, cluster, namespace, decide = () => undefined) {
  const { client } = lab.api(cluster);
  const writes = [];
  let probed = false;
  const server = createServer(lab.credentials.server, async (incoming, outgoing) => {
    const { request } = await json(incoming).catch(() => ({}));
    if (!request) return void outgoing.destroy();
    const object = request.object ?? request.oldObject;
    const write = { operation: request.operation, kind: request.kind.kind, name: object.metadata.name, object };
    const isOurs = object.metadata.annotations?.["fairlead.dev/owner"] !== undefined;
    probed ||= request.dryRun;
    if (isOurs) writes.push(write);
    const response = responseTo(request, isOurs ? decide(write) : undefined);
    outgoing.setHeader("Content-Type", "application/json");
    outgoing.end(JSON.stringify({ apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", response }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const name = `webhook-${++serial}.lab.test`;
  const path = (each) => resourcePath(API_VERSION, "mutatingwebhookconfigurations", undefined, each);
  const webhook = {
    name,
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    clientConfig: {
      url: `https://127.0.0.1:${server.address().port}/`,
      caBundle: Buffer.from(lab.credentials.server.cert).toString("base64"),
    },
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    rules: [
      {
        apiGroups: ["*"],
        apiVersions: ["*"],
        operations: ["CREATE", "UPDATE", "DELETE"],
        resources: ["services", "endpointslices", "works", "configmaps"],
      },
    ],
  };
  await client.request("POST", path(), { body: { apiVersion: API_VERSION, metadata: { name }, webhooks: [webhook] } });
  onTestFinished(async () => {
    await client.request("DELETE", path(name));
    // The apiserver may still call it for a moment, so it lets everything through until its connections close.
    decide = () => undefined;
    server.unref();
  });
  // An apiserver takes a moment to use a new webhook.
  const probe = { body: { metadata: { name: "probe" } } };
  await expect
    .poll(() =>
      client.request("POST", `${resourcePath("v1", "configmaps", namespace)}?dryRun=All`, probe).then(() => probed),
    )
    .toBe(true);
  return writes;
}
