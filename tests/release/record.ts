// Records what a released build writes: npx tsx tests/release/record.ts PATH/TO/dist/cli.js
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { ANNOTATION, ENGINE_NAME, GATEWAY_NAME, KARMADA_NAMESPACE } from "@/core/objects/keys";
import { stageDemoFleet } from "@/lab/demo/fleet";
import { serveNodePort, stageNode } from "@/lab/gateway";
import { MEMBERS, startLab } from "@/lab/lab";
import { freePorts } from "@/lab/processes/ports";
import { targets } from "@/lab/shapes/karmada";
import { HTTP_PORT, service } from "@/lab/shapes/kubernetes";
import { App } from "@/lab/stage";
import { until } from "@/server/timing";
import { commandsIn } from "./help";
import { metricsAt } from "./metrics";
import { dumpObjects, GATEWAY, NAMESPACE } from "./objects";
import { countsIn, folderOf } from "./releases";

const [EU, US, AP] = MEMBERS;
const cli = resolve(process.argv[2]);
const run = async (...args) =>
  (
    await promisify(execFile)(process.execPath, [cli, ...args], { maxBuffer: 2 ** 28 }).catch((error) => {
      if (error.code !== 1) throw error;
      return error;
    })
  ).stdout;

const folder = folderOf((await run("--version")).trim());
mkdirSync(folder);
const save = (file, value) => writeFileSync(join(folder, file), `${JSON.stringify(value, null, 2)}\n`);

async function waitFor(what, isSo) {
  if (!(await until(() => isSo().catch(() => false), 60_000, 200))) throw new Error(`Waited in vain for ${what}.`);
}

async function recordHelp() {
  const help = await run("--help");
  writeFileSync(join(folder, "help.txt"), help);
  for (const command of commandsIn(help))
    writeFileSync(join(folder, `help-${command}.txt`), await run(command, "--help"));
}

function recordAnnotations() {
  const bundles = readdirSync(dirname(cli)).filter((file) => file.endsWith(".js"));
  const code = bundles.map((file) => readFileSync(join(dirname(cli), file), "utf8")).join();
  save("annotations.json", [...new Set(code.match(/(?<=")fairlead\.dev\/[\w-]+(?=")/g))].sort());
}

const lab = await startLab();
const deploy = (name, spec) => App.deploy(lab, { namespace: NAMESPACE, name, pods: { [EU]: 2 }, spec });
const optIn = (kind, name) =>
  lab.hub.patch(kind, NAMESPACE, name, { metadata: { annotations: { [ANNOTATION.sync]: "true" } } });
const published = async (name, service) =>
  (await lab.hub.get("ConfigMap", KARMADA_NAMESPACE, name)).data[`${NAMESPACE}_${service}`];

async function start(command, ...args) {
  const [port] = await freePorts(1);
  const flags = ["--kubeconfig", lab.kubeconfig, "--metrics-port", String(port)];
  lab.processes.start(command, process.execPath, [cli, command, ...flags, ...args]);
  await waitFor(command, async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).ok);
  return port;
}

/** A service and an import, each with a direct consumer and one behind Works, and a Service that a member refuses. */
async function stageForEngine() {
  await (await deploy("cart")).share({ providers: [EU], consumers: [US, AP], gate: false });
  await (await deploy("stock")).exportAndImport({ providers: [EU], consumers: [US, AP], dependencies: false });
  const nodePort = { type: "NodePort", ports: [{ ...HTTP_PORT, nodePort: 30_081 }] };
  await lab.api(US).put(service({ namespace: NAMESPACE, name: "squatter" }, nodePort));
  await (await deploy("refused", nodePort)).share({ providers: [EU], consumers: [US], gate: false });
  await optIn("ServiceImport", "stock");
  for (const name of ["cart", "refused"]) await optIn("MultiClusterService", name);
  await waitFor("the failure", () => published(ENGINE_NAME, "refused"));
  for (const cluster of [US, AP])
    for (const name of ["cart", "derived-stock"])
      await waitFor(`${name} in ${cluster}`, async () => {
        const query = { namespace: NAMESPACE, labelSelector: `kubernetes.io/service-name=${name}` };
        const copies = (await lab.api(cluster).list("EndpointSlice", query)).filter(
          ({ endpoints }) => endpoints.length,
        );
        return copies.length > 0 && (await lab.api(cluster).get("Service", NAMESPACE, name));
      });
}

/** Two services ask for one port. The newer one holds it, so only the gateway's ConfigMap can say who the holder is. */
async function stageForGateway() {
  await stageNode(lab, EU);
  const spec = { types: ["LoadBalancer"], providerClusters: targets([EU]) };
  for (const name of ["api", "web"]) {
    const app = await deploy(name, { type: "NodePort", ports: [{ ...HTTP_PORT, port: GATEWAY.port }] });
    await app.share({ providers: [EU], consumers: [], gate: false, spec });
  }
  const node = await serveNodePort(lab, { namespace: NAMESPACE, name: "web" }, EU);
  await optIn("MultiClusterService", "web");
  await waitFor("the port", async () => (await published(GATEWAY_NAME, "web")).includes('"up":1'));
  await optIn("MultiClusterService", "api");
  await waitFor("the refusal", async () => (await published(GATEWAY_NAME, "api")).includes("port-taken"));
  return node;
}

async function recordServer(ports) {
  ports.serve = await start("serve", "--port", "0", "--grace", "0");
  await waitFor("the link", async () => lab.processes.log("serve").includes("Fairlead is at"));
  const { origin, searchParams } = new URL(/Fairlead is at (\S+)/.exec(lab.processes.log("serve"))[1]);
  const headers = { Authorization: `Bearer ${searchParams.get("token")}` };
  save("openapi.json", await (await fetch(`${origin}/api/v1/openapi.json`, { headers })).json());
  await waitFor("findings", async () =>
    (await metricsAt(ports.serve)).includes("fairlead_findings has the label code"),
  );
  const scrapes = Object.entries(ports).map(async ([command, port]) => [command, await metricsAt(port)]);
  save("metrics.json", Object.fromEntries(await Promise.all(scrapes)));
}

async function recordSnapshot() {
  await stageDemoFleet(lab);
  const path = join(folder, "snapshot.tar.gz");
  await run("snapshot", "--out", path, "--kubeconfig", lab.kubeconfig);
  save("snapshot-counts.json", countsIn(JSON.parse(await run("diagnose", "--snapshot", path, "-o", "json")).services));
}

function refuseLeaks() {
  const secrets = [
    lab.folder,
    dirname(cli),
    process.cwd(),
    `/${hostname()}_`,
    ...Object.values(lab.credentials.tokens),
  ];
  for (const file of readdirSync(folder)) {
    const bytes = readFileSync(join(folder, file));
    const content = file.endsWith(".gz") ? gunzipSync(bytes) : bytes;
    if (secrets.some((secret) => content.includes(secret))) throw new Error(`${file} tells of this machine.`);
  }
}

try {
  await recordHelp();
  recordAnnotations();
  const ports = {
    sync: await start("sync", "--watch", "--grace", "0"),
    gateway: await start("gateway", "--bind", GATEWAY.host),
  };
  await stageForEngine();
  const node = await stageForGateway();
  await recordServer(ports);
  // Stop them as an upgrade would. A released Lease also holds no host name.
  for (const command of ["serve", "sync", "gateway"]) await lab.processes.stop(command, "SIGTERM");
  node.stop();
  save("objects.json", await dumpObjects(lab));
  await recordSnapshot();
  refuseLeaks();
} finally {
  await lab.close();
}
