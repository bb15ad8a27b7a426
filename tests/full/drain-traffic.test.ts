import { beforeAll, expect, test } from "vitest";
import { DeclaredApp } from "@/lab/declared-app";
import { CAN_ROUTE, nodeNetwork, podNetwork } from "../support/kube-proxy";
import { AP, EU, US, useLab } from "../support/lab";

const lab = useLab({ reacting: true });
const SHARING = { providers: [EU, AP], consumers: [US] };
const networks = {};

beforeAll(async () => {
  if (!CAN_ROUTE) return;
  networks.pods = await podNetwork(lab);
  for (const cluster of [EU, US]) networks[cluster] = await nodeNetwork(lab, cluster, networks.pods);
});

/** Calls without a pause until the returned function is called, which gives how often each answer came. */
function load(node, url) {
  const tally = {};
  let running = true;
  const calling = (async () => {
    while (running)
      for (const [answer, count] of Object.entries(await node.call(url, 10)))
        tally[answer] = (tally[answer] ?? 0) + count;
  })();
  return async () => {
    running = false;
    await calling;
    return tally;
  };
}

const SHARED_BY = {
  karmada: { calledAs: "cart", share: (app) => app.share(SHARING) },
  imported: { calledAs: "derived-cart", share: (app) => app.exportAndImport(SHARING) },
  synced: {
    calledAs: "cart",
    async share(app) {
      lab.fleet.stop("gate", { service: app.id });
      await app.share(SHARING);
      await lab.annotate(app);
      lab.engine("--member", `${AP}=${AP}`);
    },
  },
};

test.runIf(CAN_ROUTE).each(Object.entries(SHARED_BY))(
  "%s: no request fails while a provider is drained, loses its Pods, gets them back and is restored",
  async (namespace, { calledAs, share }) => {
    const app = await DeclaredApp.deploy(lab, { namespace, name: "cart", pods: { [EU]: 2, [AP]: 1 } });
    await share(app);
    const addressesOf = async (cluster) => (await app.pods(cluster)).map(({ status }) => status.podIP);
    const [drained, other] = [await addressesOf(EU), await addressesOf(AP)];
    const everyone = [...drained, ...other].sort();
    const serve = (addresses) => networks.pods.answerAt(addresses.map((address) => `${address}:8080`));
    const urlIn = async (cluster, name) =>
      `http://${(await lab.api(cluster).get("Service", namespace, name))?.spec.clusterIP}`;
    const run = async (command) =>
      (await lab.run(command, EU, "--yes", "--namespace", namespace, "--member", `${AP}=${AP}`)).code;
    await serve(everyone);
    await expect.poll(() => urlIn(US, calledAs)).not.toContain("undefined");
    const [url, ownUrl] = [await urlIn(US, calledAs), await urlIn(EU, "cart")];
    const answerers = () =>
      networks[US].caughtUp().then(async () => Object.keys(await networks[US].call(url, 100)).sort());
    await expect.poll(answerers).toEqual(everyone);
    await networks[EU].caughtUp();

    const [consumer, ownClients] = [load(networks[US], url), load(networks[EU], ownUrl)];
    expect(await run("drain")).toBe(0);
    expect(await answerers()).toEqual(other);
    expect(await ownClients()).not.toHaveProperty("failed");
    await serve(other);
    expect(await answerers()).toEqual(other);
    await serve(everyone);
    expect(await run("restore")).toBe(0);
    expect(await answerers()).toEqual(everyone);
    const tally = await consumer();
    expect(Object.keys(tally).sort()).toEqual(everyone);
  },
);
