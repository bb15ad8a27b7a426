import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveFairlead } from "@/lab/fairlead";
import { PULL_MEMBER as AP, CONTROL_PLANE } from "@/lab/lab";
import { LiveFleet } from "@/server/fleet/live-fleet";
import { Routes } from "@/server/fleet/routes";
import { builtActions, callOf } from "../support/build";
import { folderWith } from "../support/folder";
import { EU, useLab } from "../support/lab";
import { recordingPath } from "../support/recordings";
import { bearer, serveTeam } from "../support/team";
import { Visitor } from "../support/visitor";

const lab = useLab({ members: [EU, AP], users: ["reader"], standIns: false });

async function fleetOf(options) {
  const fleet = new LiveFleet(new Routes({ kubeconfig: lab.kubeconfig, ...options }));
  onTestFinished(() => {
    fleet.close();
    fleet.routes.close();
  });
  await expect.poll(() => fleet.isLoading()).toBe(false);
  return fleet;
}

async function setId(id) {
  await lab.hub.patch("Cluster", undefined, AP, { spec: { id } });
  onTestFinished(() => lab.register(AP));
}

async function grantNamespaces() {
  const common = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name: "reader" } };
  const rules = [{ apiGroups: [""], resources: ["namespaces"], verbs: ["get"] }];
  await lab.api(AP).put({ ...common, kind: "ClusterRole", rules });
  const roleRef = { kind: "ClusterRole", name: "reader" };
  await lab
    .api(AP)
    .put({ ...common, kind: "ClusterRoleBinding", roleRef, subjects: [{ kind: "User", name: "reader" }] });
}

test.each([
  ["the control plane", CONTROL_PLANE, "it is really the control plane"],
  ["a cluster that Karmada does not know", AP, /has the UID \S+, and Karmada expects other/, () => setId("other")],
  ["a member without an id", AP, "Karmada has no spec.id for ap-south", () => setId(null)],
  ["a user who may not read the UID", `guest@${AP}`, "may not get the namespace kube-system"],
  ["a user who may read nothing else", `reader@${AP}`, 'cannot list resource "services"', grantNamespaces],
  ["nothing", "typo", "has no context named typo"],
])("a context of %s is refused, and the old route stays", async (_, context, reason, prepare) => {
  await prepare?.();
  const fleet = await fleetOf();
  await expect.poll(() => fleet.chooseContext(AP, context).catch(String)).toMatch(reason);
  expect([fleet.access(AP).route, fleet.contact(AP).context]).toEqual(["none", undefined]);
});

test("a context that was added since the start replaces a wrong --member, and must go on being the member", async () => {
  const config = JSON.parse(readFileSync(lab.kubeconfig, "utf8"));
  const kubeconfig = join(folderWith({ config: JSON.stringify(config) }), "config");
  const fleet = await fleetOf({ kubeconfig, members: { [AP]: EU } });
  await expect.poll(() => fleet.contact(AP).problem?.why).toBe("wrong-cluster");
  config.contexts.push({ name: "new", context: { cluster: AP, user: "admin" } }, { name: "bad", context: {} });
  writeFileSync(kubeconfig, JSON.stringify(config));
  expect(String(fleet.contextOffers(AP).at(-1).problem)).toMatch(/^The context bad .* is not defined/);

  await fleet.chooseContext(AP, "new");
  await expect.poll(() => fleet.contact(AP).problem).toBeUndefined();
  expect(fleet.access(AP).kubectlFlags).toEqual(["--kubeconfig", kubeconfig, "--context", "new"]);
  await setId("rebuilt");
  await expect.poll(() => fleet.contact(AP).problem?.why).toBe("wrong-cluster");
});

test("a name that is no member's is refused", async () => {
  await expect((await fleetOf()).chooseContext("@hub", EU)).rejects.toThrow("no Cluster named @hub");
});

test.each([
  ["with sign-in", () => serveTeam(lab), "only its flags set the routes"],
  [
    "on a snapshot",
    () => serveFairlead(lab.processes, ["--snapshot", recordingPath("consumer-unreadable")]),
    "A snapshot connects to no cluster.",
  ],
])("a console %s offers no choice, and refuses one", async (_, serve, reason) => {
  const server = await serve();
  onTestFinished(() => server.stop());
  const [visitor, headers] = [new Visitor(server.origin), bearer(server.token ?? lab.credentials.tokens.admin)];
  for (const name of ["listContexts", "chooseContext"]) {
    const action = builtActions().find((each) => each.name === name);
    const call = { ...callOf(action, { cluster: AP, context: AP }), ...headers };
    expect((await visitor.send(action.path, call)).body).toContain(reason);
  }
  const clusters = async () => (await visitor.send("/api/v1/clusters", headers)).body;
  await expect.poll(clusters).toMatch(/"why":"(?!loading)/);
  expect(await clusters()).not.toContain("mayChooseContext");
});
