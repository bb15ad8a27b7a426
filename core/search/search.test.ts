import { describe, expect, test } from "vitest";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { LANGUAGES } from "@/server/language/languages";
import { openSnapshot } from "@/server/snapshot/open";
import { recordingPath } from "@/tests/support/recordings";
import { isCopy, scene } from "@/tests/support/scene";
import { set } from "@/tests/support/scene-edits";
import { CATALOGUE } from "../findings/catalogue";
import { HUB } from "../fleet/reader";
import { inLanguage } from "../language/text";
import { listServices } from "../report/list";
import { search } from "./hits";

/** Searches as Ctrl K and as the list do, and checks that both find the same. A partial match is marked with a tilde. */
function find(scenes, q, context) {
  const diagnoses = scenes.map((each) => each.diagnose?.() ?? each);
  const { hits, noMatch } = inLanguage(search(diagnoses, [], q, context));
  const page = inLanguage(listServices(diagnoses, { q }, context));
  const rows = page.services.map(({ namespace, name, match }) => ({ label: `${namespace}/${name}`, match }));
  expect(rows).toHaveLength(hits.length);
  expect(rows).toEqual(expect.arrayContaining(hits.map(({ label, match }) => ({ label, match }))));
  expect(page.noMatch).toEqual(noMatch);
  return {
    names: rows.map(({ label, match }) => (match.partial ? `~${label}` : label)),
    hits: hits.map(({ label }) => label),
    reasons: rows.flatMap(({ match }) => match.reasons),
    noMatch,
  };
}

const other = (name, first, options) =>
  scene({ id: { namespace: "media", name }, ...options })
    .setPods("a", 1, { first })
    .carry();
const cart = () => scene().setPods("a", 2, { first: 30 }).carry();
const readdressed = (base, address) =>
  base.edit("a", "EndpointSlice", ({ endpoints }) => endpoints[0].addresses.splice(0, 1, address)).carry();

describe("each form that an operator may paste", () => {
  const fleet = [
    cart().edit("b", "Service", set("spec", { clusterIP: "10.96.0.7", clusterIPs: ["10.96.0.7", "fd00:96::7"] })),
    other("render", 50, { mechanism: "import" }),
    readdressed(other("six", 60), "fd00:0:0::1"),
  ].map((each) => each.diagnose());

  test.each([
    "cart",
    "  CART ",
    "shop",
    "shop/cart",
    "shop / cart",
    "shop cart",
    '"shop/cart:http"',
    "svc/cart",
    "multiclusterservice.networking.karmada.io/cart",
    "cart.shop",
    "cart.shop.svc",
    "cart.shop.svc.cluster.local",
    "Cart.Shop.svc.cluster.local.",
    "cart.shop.svc.clusterset.local",
    "cart.shop.svc.k8s.example.org:80",
    "cart.shop:8080",
    "cart.shop:http",
    "cart:8080",
    "cart.shop/healthz",
    "http://cart",
    "https://me:p%40ss@cart.shop.svc:8443/a/b?c=d#e",
    "postgres://me:a#b/c@cart.shop/orders",
    "dns:///cart.shop:9090",
    "http://cart.shop/services/of/another",
    "http://127.0.0.1:3000/services/shop/cart?tab=timeline",
    "https://fairlead.example/api/v1/services/shop/cart",
  ])("%s names shop/cart", (text) => {
    expect(find(fleet, text)).toMatchObject({ names: ["shop/cart"], reasons: [] });
  });

  test.each([
    "10.10.0.30",
    "10.10.0.30.",
    "10.10.0.30:8080",
    "10.10.0.30:8080:",
    "10.10.0.30/32",
    "http://10.10.0.30:8080/metrics",
    "::ffff:10.10.0.30",
    "::FFFF:a0a:1e",
    "::ffff:10.10.0.30:8080",
    "[::ffff:10.10.0.30]:8080",
    "10-10-0-30.shop.pod.cluster.local",
    "10-10-0-30.cart.shop.svc",
    "cart-abc-a30",
    "pod/cart-abc-a30",
    "shop/cart-abc-a30",
    "cart-abc-a30.cart.shop.svc.cluster.local",
    "cart-abc-a30.a.cart.shop.svc.clusterset.local",
  ])("%s names a Pod of shop/cart", (text) => {
    expect(find(fleet, text)).toMatchObject({ names: ["shop/cart"], reasons: ["10.10.0.30 is cart-abc-a30 in a"] });
  });

  test.each([
    "fd00::1",
    "FD00:0000:0:0:0:0:0:0001",
    "[fd00::1]",
    "[fd00::1]:80",
    "http://[fd00:0::1]/",
    "fd00::1%eth0",
  ])("%s names an IPv6 Pod", (text) => expect(find(fleet, text).names).toEqual(["media/six"]));

  test.each(["derived-render", "derived-render.media", "media/derived-render", "http://derived-render.media.svc:80/"])(
    "%s names an import",
    (text) =>
      expect(find(fleet, text)).toMatchObject({
        names: ["media/render"],
        reasons: ["derived-render is its Service in the consumers"],
      }),
  );

  test.each(["10.96.0.7", "fd00:96::7"])("%s is a cluster IP", (text) => {
    expect(find(fleet, text).reasons).toEqual([`${text} is the cluster IP in b`]);
  });

  test.each([
    "car",
    "op/ca",
    "sho / car",
    "cart.sh",
    "cart.shop.example.com",
    "cart-9.cart.shop.svc",
    "cart-abc",
    "10.10.0.3",
    "::ffff:10.10.0.3",
    "curl -v http://cart.shop/basket",
    "dial tcp 10.10.0.30:8080: connect: connection refused",
  ])("%s matches in part", (text) => expect(find(fleet, text).names).toEqual(["~shop/cart"]));

  test.each([
    "cart.media",
    "media/cart",
    "shop.cart",
    "import/cart",
    "pod/six-xyz",
    "10.10.0.3:8080",
    "10.1.",
    "0.10.0.30",
    "ived",
    "http://",
    "[",
    "%",
    "{count}",
    "http://127.0.0.1:3000/services/shop/cart?kind=ServiceImport",
  ])("%s matches nothing", (text) => expect(find(fleet, text).names).toEqual([]));
});

test("an exact match comes before a partial one, even one that is broken", () => {
  const broken = cart().remove("b", "EndpointSlice");
  expect(find([broken, other("web", 3)], "10.10.0.3")).toMatchObject({
    names: ["media/web", "~shop/cart"],
    hits: ["media/web", "shop/cart"],
  });
  expect(find([broken, other("web", 3)], "10.10.").names).toEqual(["~shop/cart", "~media/web"]);
});

test("an address has all its owners, in every service and cluster", () => {
  const twice = scene({ pods: { a: 1, c: 1 } })
    .edit("c", "EndpointSlice", ({ endpoints }) => endpoints[0].addresses.splice(0, 1, "10.10.0.1"))
    .carry();
  expect(find([twice, other("web", 1)], "10.10.0.1").reasons.sort()).toEqual([
    "10.10.0.1 is cart-abc-a1 in a",
    "10.10.0.1 is cart-abc-c1 in c",
    "10.10.0.1 is web-abc-a1 in a",
  ]);
});

test("an address is followed as its Pod fails, goes, and is withdrawn", () => {
  const base = scene({ consumers: ["b", "c"] });
  const dead = "10.10.0.1 came from a and is dead. b and c still send calls to it";
  expect(find([base.setPods("a", 1, { ready: false })], "10.10.0.1").reasons).toEqual([
    "10.10.0.1 is cart-abc-a1 in a, and is not ready",
    dead,
  ]);
  expect(find([base.setPods("a", 1, { first: 7 })], "10.10.0.1").reasons).toEqual([dead]);
  expect(find([base], "cart-abc-a1").reasons).toEqual(["A slice gives cart-abc-a1 the address 10.10.0.1", dead]);
  base.remove("b", "EndpointSlice").remove("c", "EndpointSlice");
  expect(find([base], "10.10.0.1").reasons).toEqual([
    expect.stringMatching(/^10.10.0.1 is in Karmada's Work .* for a$/),
  ]);
  expect(find([base.carry()], "10.10.0.1").names).toEqual([]);
});

test("an address of a cluster that cannot be read is not said to be alive", () => {
  const unchecked = "10.10.0.1 came from a and cannot be checked. b sends calls to it";
  expect(find([scene().hide("a")], "10.10.0.1").reasons).toEqual([
    "10.10.0.1 is cart-abc-a1 in a, as Karmada last collected it",
    unchecked,
  ]);
  expect(find([scene().hide("a").hide(HUB, ["Work"])], "10.10.0.1").reasons).toEqual([unchecked]);
});

test("an address in an orphaned slice is found, with the cluster that it came from", async () => {
  const deleted = scene().remove(HUB, "MultiClusterService");
  const [{ metadata }] = deleted.find("b", "EndpointSlice", isCopy);
  expect(find([deleted], "10.10.0.2").reasons).toEqual([
    `10.10.0.2 came from a, and is in the orphaned slice ${metadata.name} in b`,
  ]);

  const recorded = await openSnapshot(recordingPath("orphaned-slices"));
  const copies = recorded.members().flatMap((member) => recorded.store.all(member, "EndpointSlice").filter(isCopy));
  const addresses = copies.flatMap(({ endpoints }) => endpoints.map((each) => each.addresses[0]));
  expect(addresses).not.toEqual([]);
  for (const address of addresses)
    expect(find(diagnoseOnce(recorded, undefined, 0), address).reasons.join()).toContain("orphaned slice");
});

test("the gateway's address finds all that it serves, and its port chooses among them", () => {
  const served = (name, port, ingress = { ip: "192.0.2.1" }) =>
    other(name, 1)
      .optIn()
      .edit(HUB, "MultiClusterService", (mcs) => {
        mcs.spec.types = ["LoadBalancer"];
        mcs.status = { loadBalancer: { ingress: [ingress] } };
      })
      .lease("fairlead-gateway", 1)
      .add(HUB, {
        kind: "ConfigMap",
        metadata: { name: "fairlead-gateway", namespace: "karmada-system" },
        data: {
          [`media_${name}`]: JSON.stringify({
            address: ingress.ip ?? ingress.hostname,
            listeners: [{ port, clusters: [] }],
            refusals: [],
          }),
        },
      });
  const fleet = [served("audio", 8001), served("video", 8002), served("named", 80, { hostname: "lb.example.org" })];
  expect(find(fleet, "192.0.2.1").names).toEqual(["media/audio", "media/video"]);
  expect(find(fleet, "http://192.0.2.1:8002/")).toMatchObject({
    names: ["media/video", "~media/audio"],
    reasons: ["192.0.2.1 is its gateway, on port 8002", "192.0.2.1 is its gateway, on port 8001"],
  });
  expect(find(fleet, "https://LB.example.org/").names).toEqual(["media/named"]);
});

test("a finding is found by its code, its title and its summary, in each language", () => {
  const fleet = [scene({ gate: false }), other("web", 1)];
  const { title } = CATALOGUE["controller-not-running"];
  for (const text of ["controller-not-running", "Feature gate", String(title), title.wordIn(LANGUAGES[1])])
    expect(find(fleet, text, { languages: LANGUAGES })).toMatchObject({
      names: ["shop/cart"],
      reasons: [expect.stringMatching(/^Finding controller-not-running: .*feature gate/)],
    });
  for (const text of ["not-runn", "gate feature", "feature ga", "shop gate"])
    expect(find(fleet, text).names).toEqual(["~shop/cart"]);
  expect(find(fleet, "eature").names).toEqual([]);
});

test("a cluster comes before its services", () => {
  const diagnoses = [scene({ clusters: ["a", "us-east"], consumers: ["us-east"] }).diagnose()];
  const labels = (text) => search(diagnoses, ["a", "us-east"], text).hits.map(({ label }) => label);
  expect([labels("US-east"), labels("us-")]).toEqual(Array(2).fill(["us-east", "shop/cart"]));
  expect(labels("http://localhost:3000/clusters/us-east")).toEqual(["us-east"]);
  expect(find(diagnoses, "us-east cart").reasons).toEqual(["us-east is among its clusters"]);
});

test("no match says what was searched, and what could not be", () => {
  expect(find([cart()], "[::ffff:10.9.9.9]:80").noMatch).toEqual({
    searched: "Searched the endpoints, orphaned slices, cluster IPs and load balancers of 1 service for 10.9.9.9.",
  });
  expect(find([cart().hide("b")], "https://me:secret@no.where/x", { scope: "Only some." }).noMatch).toEqual({
    searched: "Searched the names, DNS names, Pods, addresses, clusters and findings of 1 service for “no.where”.",
    unsearched: "b could not be read, so a match there may have been missed. Only some.",
  });
  expect(inLanguage(listServices([cart().diagnose()], { q: "cart", health: "broken" }).noMatch)).toEqual({
    searched: "The search finds 1 service, which the other filters hide.",
  });
});
