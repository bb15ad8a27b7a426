// A service that is opened while the fleet's large lists are still on their way.
import { expect, onTestFinished, test } from "vitest";
import { DeclaredApp } from "@/lab/declared-app";
import { addressesIn, countsOf, EU, reportFrom, US, useLab } from "../support/lab";

const lab = useLab({ reacting: true });

/** A list of everything has no selector. The list of Clusters is small, and every read of a member needs it. */
const isOfEverything = ({ path }) => /\/(works|endpointslices|services|multiclusterservices)\?limit=/.test(path);

test("it is right before those lists arrive, and follows its cure", async () => {
  const cart = await DeclaredApp.deploy(lab, { namespace: "shop", name: "cart", pods: { [EU]: 2 }, serviceIn: [] });
  await cart.share({ providers: [EU], consumers: [US] });
  await cart.deleteCopies(US);
  expect(await addressesIn(cart, US)).toEqual([]);
  lab.proxy.delayAnswers((request) => (isOfEverything(request) ? 28_000 : 0));
  onTestFinished(() => lab.proxy.delayAnswers(undefined));
  const server = await lab.serve("--grace", "0");
  const shown = async () => {
    const report = await reportFrom(server, cart);
    const { loading } = await (await server.get("/status")).json();
    return { counts: countsOf(report), cause: report.findings?.find(({ rootCause }) => rootCause)?.code, loading };
  };

  await expect.poll(shown).toEqual({ counts: ["broken", `${US} 0/2`], cause: "slice-missing", loading: true });
  await cart.scale(EU, 3);
  expect(await addressesIn(cart, US)).toHaveLength(3);
  await expect.poll(shown).toEqual({ counts: ["healthy", `${US} 3/3`], cause: undefined, loading: true });
});

test("its Works are searched for in the apiserver's cache, and not in etcd", async () => {
  const pay = await DeclaredApp.deploy(lab, { namespace: "bank", name: "pay", pods: { [EU]: 1 }, serviceIn: [] });
  await pay.share({ providers: [EU], consumers: [US] });
  const requests = lab.proxy.record();
  const { code, stdout } = await lab.run("diagnose", "bank/pay");
  expect([code, stdout.includes("Not read")]).toEqual([0, false]);
  const searches = requests.filter(({ path }) => /\/works\?\w+Selector=/.test(path));
  expect(new Set(searches.map(({ path }) => /resourceVersion=(\d+)/.exec(path)?.[1]))).toEqual(new Set(["0"]));
});
