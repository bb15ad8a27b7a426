import { ANNOTATION } from "@/core/objects/keys";
import { serveNodePort, stageNode } from "../gateway";
import type { Lab } from "../lab";
import { stageExport } from "../plain-hub";
import { targets } from "../shapes/karmada";
import { HTTP_PORT } from "../shapes/kubernetes";
import { App, type AppOptions } from "../stage";

const [EU, US, AP] = ["eu-west", "us-east", "ap-south"];
const ALL = [EU, US, AP];
const SYNCED = { metadata: { annotations: { [ANNOTATION.sync]: "true" } } };

export interface Churning {
  app: App;
  cluster: string;
  /** Whether Karmada would carry its changes. */
  carried: boolean;
}

/** Stages the demo's services, and returns those whose Pods should come and go. */
export async function stageDemoFleet(lab: Lab): Promise<Churning[]> {
  const deploy = (path: string, pods: Record<string, number>, more: Partial<AppOptions> = {}) => {
    const [namespace = "", name = ""] = path.split("/");
    return App.deploy(lab, { namespace, name, pods, ...more });
  };
  const shared = async (path: string, pods: Record<string, number>, consumers: string[], more?: Partial<AppOptions>) =>
    (await (await deploy(path, pods, more)).share({ providers: Object.keys(pods), consumers })).carry();

  const [catalog, thumbnails, cart, relay, checkout] = await Promise.all([
    shared("shop/catalog", { [EU]: 3, [US]: 2 }, ALL),
    shared("media/thumbnails", { [EU]: 2, [US]: 2, [AP]: 2 }, ALL),
    shared("shop/cart", { [EU]: 3, [US]: 2 }, ALL),
    shared("mail/relay", { [US]: 3 }, [EU]),
    deploy("shop/checkout", { [EU]: 2, [US]: 2 }).then((app) =>
      app.share({ providers: [EU, US], consumers: [EU, US], gate: false }),
    ),
    shared("identity/sessions", { [EU]: 2 }, [US, AP], {
      spec: { ports: [{ ...HTTP_PORT, name: "grpc", port: 9090 }] },
    }),
    shared("search/indexer", { [EU]: 2 }, [US], { ready: false }),
    shared("payments/cards", { [US]: 2 }, [EU]),
    deploy("geo/tiles", { [AP]: 3 }).then((app) => app.share({ providers: [AP], consumers: [EU, US] })),
    deploy("billing/invoices", { [US]: 2 })
      .then((app) => app.exportAndImport({ providers: [US], consumers: [EU, AP] }))
      .then((app) => app.carry()),
    deploy("docs/render", { [EU]: 2 })
      .then((app) =>
        app.exportAndImport({ providers: [EU], consumers: [US], spec: { ports: [{ port: 80, protocol: "TCP" }] } }),
      )
      .then((app) => app.carry()),
    // These two are left for the form.
    deploy("shop/reviews", { [EU]: 2, [US]: 1 }),
    deploy("media/uploads", { [US]: 2 }),
  ]);
  await Promise.all([
    deploy("search/suggest", { [EU]: 2 })
      .then((app) => app.exportAndImport({ providers: [EU], consumers: [US], dependencies: false }))
      .then((app) => app.carry()),
    deploy("data/ledger", { [EU]: 3 }, { stateful: true, spec: { clusterIP: "None" } })
      .then((app) => app.exportAndImport({ providers: [EU], consumers: [US, AP], spec: { type: "Headless" } }))
      .then((app) => app.carry())
      .then(({ id }) => lab.hub.patch("ServiceImport", id.namespace, id.name, SYNCED)),
  ]);
  await cart.deleteCopies(AP);
  await relay.scale(US, 1);
  await lab.api(US).put({
    kind: "NetworkPolicy",
    metadata: { namespace: "payments", name: "same-namespace" },
    spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] },
  });
  return [
    { app: catalog, cluster: US, carried: true },
    { app: thumbnails, cluster: AP, carried: true },
    { app: checkout, cluster: EU, carried: false },
  ];
}

/** A service for the gateway, behind which a real HTTP server answers for each cluster. */
export async function stageDemoBalancer(lab: Lab, port: number) {
  const app = await App.deploy(lab, {
    namespace: "shop",
    name: "storefront",
    pods: { [EU]: 3, [US]: 1 },
    spec: { type: "NodePort", ports: [{ ...HTTP_PORT, port }] },
  });
  await app.share({
    providers: [],
    consumers: [],
    gate: false,
    spec: { types: ["LoadBalancer"], providerClusters: targets([EU, US]) },
  });
  await lab.hub.patch("MultiClusterService", "shop", "storefront", SYNCED);
  return Promise.all(
    [EU, US].map((cluster) => stageNode(lab, cluster).then(() => serveNodePort(lab, app.id, cluster))),
  );
}

/** The services of a hub that is not Karmada, as Clusternet's users have them. */
export async function stagePlainDemoFleet(lab: Lab): Promise<Churning[]> {
  const [catalog] = await Promise.all([
    stageExport(lab, { namespace: "shop", name: "catalog", pods: { [EU]: 3, [US]: 2 }, consumers: "*" }),
    stageExport(lab, {
      namespace: "billing",
      name: "invoices",
      pods: { [US]: 2 },
      consumers: `${EU},${AP}`,
      importAs: { namespace: "shop", name: "invoices" },
    }),
    stageExport(lab, { namespace: "shop", name: "cart", pods: { [EU]: 2 }, consumers: "" }),
    stageExport(lab, { namespace: "media", name: "uploads", pods: { [AP]: 2 } }),
  ]);
  await lab.hub.patch("ServiceImport", "shop", "catalog", SYNCED);
  return [{ app: catalog, cluster: US, carried: false }];
}
