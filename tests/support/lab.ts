import { afterAll, beforeAll, onTestFinished } from "vitest";
import { ANNOTATION } from "@/core/objects/keys";
import { readyEndpoints } from "@/core/objects/slices";
import { runFairlead, serveFairlead, startFairlead } from "@/lab/fairlead";
import { startSharedLab } from "@/lab/shared";
import { App } from "@/lab/stage";

export const [EU, US, AP] = ["eu-west", "us-east", "ap-south"];

export const addressesIn = async (app, cluster) =>
  readyEndpoints(await app.slices(cluster))
    .map(({ address }) => address)
    .sort();

export const oursIn = async (app, cluster) =>
  (await app.slices(cluster)).filter(({ metadata }) => ANNOTATION.owner in metadata.annotations);

/** One lab for the file, which starts empty. Each test stages its services in a namespace of its own. */
export function useLab(options) {
  let namespaces = 0;
  const stopsWithTest = (process) => {
    onTestFinished(() => process.stop());
    return process;
  };
  const flags = (args) => ["--kubeconfig", lab.kubeconfig, ...args];
  const lab = {
    deploy: (app) => App.deploy(lab, { namespace: `team-${++namespaces}`, name: "cart", ...app }),
    run: (command, ...args) => runFairlead([command, ...flags(args)]),
    serve: async (...args) => stopsWithTest(await serveFairlead(lab.processes, flags(args))),
    engine: (...args) => stopsWithTest(startFairlead(lab.processes, ["sync", "--watch", ...flags(args)])),
    annotate: ({ id }, value = "true") =>
      lab.hub.patch("MultiClusterService", id.namespace, id.name, {
        metadata: { annotations: { [ANNOTATION.sync]: value } },
      }),
    diagnose: async (app, ...args) =>
      JSON.parse((await lab.run("diagnose", pathOf(app), "-o", "json", "--grace", "0", ...args)).stdout).services[0],
  };
  beforeAll(async () => void Object.assign(lab, await startSharedLab(options)));
  afterAll(() => lab.close?.());
  return lab;
}

export const pathOf = ({ id }) => `${id.namespace}/${id.name}`;

export const reportFrom = async (server, app) => (await server.get(`/services/${pathOf(app)}`)).json();

export const countsOf = ({ health, consumers = [] }) => [
  health,
  ...consumers.map(({ cluster, usable, expected }) => `${cluster} ${usable}/${expected}`),
];
