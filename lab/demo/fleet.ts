import { ANNOTATION } from "@/core/objects/keys";
import { pause } from "@/server/timing";
import { DeclaredApp } from "../declared-app";
import { serveNodePort, stageNode } from "../gateway";
import type { Lab } from "../lab";
import { stageExport } from "../plain-hub";
import { targets } from "../shapes/karmada";
import { HTTP_PORT } from "../shapes/kubernetes";
import type { AppOptions } from "../stage";

const [EU, US, AP] = ["eu-west", "us-east", "ap-south"];
const ALL = [EU, US, AP];
const REGIONS = { [EU]: "europe", [US]: "americas", [AP]: "asia" };
type Pods = Record<string, number>;
const SYNCED = { metadata: { annotations: { [ANNOTATION.sync]: "true" } } };

/** Sets the number of Pods of one service in one cluster. */
export type Churning = (pods: number) => Promise<unknown>;

/** Declares the demo's services and switches parts of Karmada off for some. Returns the services whose Pods the demo keeps scaling. */
export async function stageDemoFleet(lab: Lab): Promise<Churning[]> {
  const idOf = (path: string) => {
    const [namespace = "", name = ""] = path.split("/");
    return { namespace, name };
  };
  const deploy = (path: string, pods: Pods, more?: Partial<AppOptions>) =>
    DeclaredApp.deploy(lab, { ...idOf(path), pods, ...more });
  const shared = async (path: string, pods: Pods, consumers: string[], more?: Partial<AppOptions>) =>
    (await deploy(path, pods, { serviceIn: [], ...more })).share({ providers: Object.keys(pods), consumers });
  const imported = async (path: string, pods: Pods, consumers: string[], spec?: object, more?: Partial<AppOptions>) =>
    (await deploy(path, pods, more)).exportAndImport({ providers: Object.keys(pods), consumers, spec });

  for (const [cluster, region] of Object.entries(REGIONS))
    await lab.hub.patch("Cluster", undefined, cluster, { spec: { region } });
  lab.fleet.stop("gate", { service: idOf("shop/checkout") });
  lab.fleet.stop("gate", { service: idOf("geo/tiles"), cluster: AP });
  lab.fleet.stop("dependencies", { service: idOf("search/suggest") });
  // Unless Karmada has accepted a newer service, this one would look as if the gate were off for the whole fleet.
  const checkout = await shared("shop/checkout", { [EU]: 2, [AP]: 2 }, [EU, AP], { serviceIn: [EU, AP] });
  await pause(1000);
  const [catalog, thumbnails, cart, relay, ledger] = await Promise.all([
    shared("shop/catalog", { [EU]: 3, [US]: 2 }, ALL),
    shared("media/thumbnails", { [EU]: 2, [US]: 2, [AP]: 2 }, ALL),
    shared("shop/cart", { [EU]: 3, [US]: 2 }, ALL),
    shared("mail/relay", { [US]: 3 }, [EU]),
    imported(
      "data/ledger",
      { [EU]: 3 },
      [US, AP],
      { type: "Headless" },
      { stateful: true, spec: { clusterIP: "None" } },
    ),
    shared("identity/sessions", { [EU]: 2 }, [US, AP], {
      spec: { ports: [{ ...HTTP_PORT, name: "grpc", port: 9090 }] },
    }),
    shared("search/indexer", { [EU]: 2 }, [US], { ready: false }),
    shared("payments/cards", { [US]: 2 }, [EU]),
    shared("geo/tiles", { [AP]: 3 }, [EU, US]),
    imported("billing/invoices", { [US]: 2 }, [EU, AP]),
    imported("docs/render", { [EU]: 2 }, [US], { ports: [{ port: 80, protocol: "TCP" }] }),
    imported("search/suggest", { [EU]: 2 }, [US]),
    // These two are not shared yet, so that the form has something to offer.
    deploy("shop/reviews", { [EU]: 2, [US]: 1 }),
    deploy("media/uploads", { [US]: 2 }),
  ]);
  await lab.hub.patch("ServiceImport", ledger.id.namespace, ledger.id.name, SYNCED);
  await lab.api(US).put({
    kind: "NetworkPolicy",
    metadata: { namespace: "payments", name: "same-namespace" },
    spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] },
  });
  lab.fleet.stop("collection", { service: relay.id });
  await Promise.all([cart.deleteCopies(AP), relay.scale(US, 1)]);
  const scaling =
    ({ id }: DeclaredApp, cluster: string): Churning =>
    (replicas) =>
      lab.api(cluster).patch("Deployment", id.namespace, id.name, { spec: { replicas } });
  return [scaling(catalog, US), scaling(thumbnails, AP), scaling(checkout, EU)];
}

/** A service for the gateway, behind which a real HTTP server answers for each cluster. */
export async function stageDemoBalancer(lab: Lab, port: number) {
  const app = await DeclaredApp.deploy(lab, {
    namespace: "shop",
    name: "storefront",
    pods: { [EU]: 3, [US]: 1 },
    spec: { type: "NodePort", ports: [{ ...HTTP_PORT, port }] },
  });
  await app.share({
    providers: [],
    consumers: [],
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
  return [(pods) => catalog.scale(US, pods)];
}
