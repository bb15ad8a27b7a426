// The history of a real console, through restarts and through faults of its file.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { API_OPERATIONS } from "@/core/api/operations";
import { conditionOf } from "@/core/objects/meta";
import { DeclaredApp } from "@/lab/declared-app";
import { runFairlead, serveFairlead } from "@/lab/fairlead";
import { Database } from "@/server/history/database";
import { objectPath } from "@/server/kube/paths";
import { isRecording } from "@/tests/support/history";
import { builtActions, callOf } from "../support/build";
import { AP, addressesIn, EU, US, useLab } from "../support/lab";
import { grant } from "../support/roles";
import { bearer, serveTeam } from "../support/team";
import { Visitor } from "../support/visitor";

const lab = useLab({ reacting: { leaseSeconds: 6 }, users: ["editor"] });

let folders = 0;
const newFolder = () => join(lab.folder, `history-${Date.now()}-${++folders}`);
const fileIn = (folder) => join(folder, readdirSync(folder)[0], "history.db");
const flags = (folder) => ["--member", `${AP}=${AP}`, "--state-dir", folder];

const historyFrom = async (server, query = "") =>
  API_OPERATIONS.fleetHistory.output.parse(await (await server.get(`/history?${query}`)).json());
const titlesFrom = async (server, query) =>
  (await historyFrom(server, query)).entries.map(({ title }) => title).reverse();
const timelineFrom = async (server, { id }) =>
  (await server.get(`/services/${id.namespace}/${id.name}/history`)).json();
const linesOf = (server, event) =>
  server
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line))
    .filter((line) => line.event === event);

const recording = (server) => expect.poll(() => isRecording(server)).toBe(true);

async function serve(folder) {
  const server = await lab.serve("--grace", "5s", "--log-format", "json", ...flags(folder));
  await recording(server);
  return server;
}

const share = async (namespace, name, pods = { [EU]: 2 }) =>
  (await DeclaredApp.deploy(lab, { namespace, name, pods, serviceIn: [] })).share({
    providers: Object.keys(pods),
    consumers: [AP],
  });

const patchAs = (manager, kind, { namespace, name }, body) =>
  lab.hub.client.request("PATCH", `${objectPath(kind, namespace, name)}?fieldManager=${manager}`, { body });

const label = (app, value) => patchAs(value, "MultiClusterService", app.id, { metadata: { labels: { step: value } } });
const editorsFrom = async (server) =>
  (await historyFrom(server, "type=change")).entries.map(({ changes }) => changes[0].manager).reverse();

afterEach(() => lab.fleet.startAll());

test("an edit, an outage, a drain, kill -9 and a restore are told in order, with the gap", async () => {
  const [cart] = [
    await share("night", "cart", { [EU]: 2, [US]: 1 }),
    await share("night", "mail", { [EU]: 1, [US]: 1 }),
  ];
  const folder = newFolder();
  const first = await serve(folder);
  await patchAs("deployer", "Service", cart.id, { spec: { sessionAffinity: "ClientIP" } });
  await expect.poll(() => editorsFrom(first)).toEqual(["deployer"]);
  const editedBy = Date.now();
  await expect
    .poll(async () => Date.parse((await (await first.get(`/clusters/${EU}`)).json()).cluster.heardAt))
    .toBeGreaterThan(editedBy);
  await lab.stopApiserver(EU);
  await expect.poll(() => titlesFrom(first)).toContain(`${EU} is not ready`);
  expect((await lab.run("drain", EU, "--yes", ...flags(folder))).code).toBe(0);
  await expect.poll(async () => (await titlesFrom(first)).join()).toContain("A drain");
  await expect.poll(async () => (await timelineFrom(first, cart)).samples.at(-1).usable[AP]).toBe(1);
  await first.stop("SIGKILL");
  const killedAt = Date.now();
  const second = await serve(folder);
  await expect.poll(async () => (await historyFrom(second, "type=gap")).entries[0]?.until).toBeGreaterThan(killedAt);
  const returningAt = Date.now();
  await lab.startApiserver(EU);
  const outage = async () => (await historyFrom(second, `problem=cluster ${EU}&type=problem`)).entries;
  await expect.poll(async () => (await outage())[0].problem.ending).toBe("cleared");
  expect((await lab.run("restore", EU, "--yes", ...flags(folder))).code).toBe(0);

  // A drain is a problem of its own until Karmada follows it. It also made the member a consumer, which lacks its
  // copies for a moment when it returns. That lack is dated from the drain, so it is known by its end.
  const isPassing = ({ until = Infinity, title, problem }) =>
    problem?.code === "drain-pending" ||
    (problem && problem.key !== `cluster ${EU}` && title.includes(EU) && until >= returningAt);
  const story = async () => (await historyFrom(second)).entries.filter((entry) => !isPassing(entry)).reverse();
  await expect
    .poll(async () => (await story()).map(({ title }) => title))
    .toEqual([
      "Service night/cart was changed",
      `${EU} is not ready`,
      `A drain of ${EU} was written to night/cart and night/mail`,
      "Fairlead was not running",
      `A restore of ${EU} was written to night/cart and night/mail`,
    ]);
  const [edit, down, drain, gap, restore] = await story();
  expect(edit.changes[0].diff).toEqual(
    expect.arrayContaining(["-  sessionAffinity: None", "+  sessionAffinity: ClientIP"]),
  );
  expect([drain, restore].map(({ summary }) => summary)).toEqual(Array(2).fill("By admin, with Fairlead."));
  expect([down.serviceCount, gap.at <= killedAt && killedAt < gap.until, down.problem.unseenMs]).toEqual([
    2,
    true,
    gap.until - gap.at,
  ]);
  const ready = conditionOf(await lab.hub.get("Cluster", undefined, EU), "Ready");
  expect(down.steps.find(({ text }) => text === `${EU} turned ready`).at).toBe(Date.parse(ready.lastTransitionTime));

  const { samples } = await timelineFrom(second, cart);
  const middle = (gap.at + Math.min(gap.until, samples.find(({ at, health }) => at > killedAt && health).at)) / 2;
  expect(samples.findLast(({ at }) => at <= middle).live).toEqual({});
  await expect
    .poll(async () => (await timelineFrom(second, cart)).samples.at(-1).live[AP])
    .toBe((await addressesIn(cart, AP)).length);
  const ofOutage = (server, event) => linesOf(server, event).filter(({ key }) => key === `cluster ${EU}`);
  expect([ofOutage(first, "problem-opened").length, ofOutage(first, "problem-closed").length]).toEqual([1, 0]);
  expect(ofOutage(second, "problem-closed")).toMatchObject([{ cluster: EU, ending: "cleared", services: 2 }]);
});

test("a part of Karmada goes and returns, and each change of health is one log line", async () => {
  const app = await share("parts", "cart");
  const server = await serve(newFolder());
  lab.fleet.stop("controllers");
  await app.restart(EU);
  await expect.poll(() => titlesFrom(server)).toEqual(["karmada-controller-manager is down"]);
  const lease = await lab.hub.get("Lease", "karmada-system", "karmada-controller-manager");
  lab.fleet.start("controllers");
  await expect.poll(async () => (await historyFrom(server)).entries[0].problem.ending).toBe("cleared");
  const [{ at, steps }] = (await historyFrom(server)).entries;
  expect([at, steps.map(({ state }) => state)]).toEqual([Date.parse(lease.spec.renewTime), ["failed", "passed"]]);
  const changes = linesOf(server, "health").filter(({ namespace }) => namespace === "parts");
  expect([changes[0].from, changes.some(({ to }) => to === "broken"), changes.at(-1).to]).toEqual([
    "healthy",
    true,
    "healthy",
  ]);
  expect(changes.slice(1).map(({ from }) => from)).toEqual(changes.slice(0, -1).map(({ to }) => to));
});

test("a lock costs only the history, and what was seen meanwhile is written after it", async () => {
  const [app, folder] = [await share("locked", "cart"), newFolder()];
  const server = await serve(folder);
  const other = new Database(fileIn(folder));
  onTestFinished(() => other.close());
  await expect.poll(() => other.script("BEGIN EXCLUSIVE")).toBeUndefined();
  await label(app, "meanwhile");
  await expect.poll(server.output).toContain("Another program has locked");
  const [refusal, service] = [await server.get("/history"), await server.get("/services/locked/cart")];
  expect([refusal.status, (await refusal.json()).error.message, service.status]).toEqual([
    503,
    expect.stringContaining("has locked"),
    200,
  ]);
  const metrics = async () => (await fetch(`${server.origin}/metrics`, { headers: bearer(server.token) })).text();
  expect(await metrics()).toContain("fairlead_history_writable 0");
  other.script("COMMIT");
  await expect.poll(() => editorsFrom(server)).toEqual(["meanwhile"]);
  await expect.poll(metrics).toContain("fairlead_history_writable 1");
});

test("the history's process may hang or die, and the console goes on and starts it again", async () => {
  const app = await share("hung", "cart");
  const server = await serve(newFolder());
  const { pid } = server.child;
  const keeper = Number(execFileSync("pgrep", ["-P", `${pid}`]));
  process.kill(keeper, "SIGSTOP");
  const refusal = await server.get("/history").finally(() => process.kill(keeper, "SIGKILL"));
  expect([refusal.status, (await refusal.json()).error.message]).toEqual([
    503,
    expect.stringContaining("has not answered"),
  ]);
  await label(app, "meanwhile");
  expect((await server.get("/services/hung/cart/snapshot")).status).toBe(200);
  await expect.poll(() => editorsFrom(server)).toEqual(["meanwhile"]);
  await expect.poll(() => titlesFrom(server, "type=gap")).toEqual(["The history could not be written"]);
});

test("damage that crashes SQLite itself is set aside, and the console runs on", async () => {
  const [app, folder] = [await share("damaged", "cart"), newFolder()];
  const first = await serve(folder);
  await label(app, "forgotten");
  await expect.poll(() => editorsFrom(first)).toEqual(["forgotten"]);
  await first.stop();
  const path = fileIn(folder);
  const damaged = Buffer.from(readFileSync(path, "latin1").replaceAll("forgotten", "forgo\xff\xfeen"), "latin1");
  writeFileSync(path, damaged);

  const second = await serve(folder);
  await label(app, "afresh");
  await expect.poll(() => editorsFrom(second)).toEqual(["afresh"]);
  const [aside] = readdirSync(dirname(path)).filter((name) => name.startsWith("history.db.damaged-"));
  expect(readFileSync(join(dirname(path), aside)).equals(damaged)).toBe(true);
  expect((await historyFrom(second)).warning).toContain(aside);
});

test("without a folder that can be written, it warns, and still has a timeline", async () => {
  const [app, file] = [await share("nowhere", "cart"), newFolder()];
  writeFileSync(file, "");
  const server = await serve(file);
  await expect.poll(async () => (await timelineFrom(server, app)).samples.at(-1)?.live).toEqual({ [AP]: 2 });
  for (const said of [server.output(), (await timelineFrom(server, app)).warning])
    expect(said).toMatch(/only in memory.*ENOTDIR.*--state-dir/);
});

test("edits that follow each other at once are each put down to their own author", async () => {
  const app = await share("quick", "cart");
  const server = await serve(newFolder());
  const editors = ["a", "b", "c", "d"];
  for (const editor of editors) await label(app, editor);
  await expect.poll(() => editorsFrom(server)).toEqual(editors);
});

test("two consoles on one folder tell everything once, and one goes on when the other stops", async () => {
  const [app, folder] = [await share("twice", "cart"), newFolder()];
  const [first, second] = [await serve(folder), await serve(folder)];
  await label(app, "both");
  for (const server of [first, second]) await expect.poll(() => editorsFrom(server)).toEqual(["both"]);
  await first.stop();
  await label(app, "one");
  await expect.poll(() => editorsFrom(second)).toEqual(["both", "one"]);
  expect([first, second].map((server) => /history/i.test(server.output()))).toEqual([false, false]);
});

test("a signed-in user is named, and sees only their own services, also those that are gone", async () => {
  const [own, other] = [await share("mine", "cart"), await share("theirs", "vault")];
  const everything = { apiGroups: ["*"], resources: ["*"], verbs: ["*"] };
  await grant(lab.hub, "editor", "mine", everything);
  await grant(lab.hub, "editor", undefined, { ...everything, resources: ["clusters/proxy"] });
  const server = await serveTeam(lab, { args: flags(newFolder()) });
  onTestFinished(() => server.stop());
  const as = (user) => ({
    get: (path) => fetch(`${server.origin}/api/v1${path}`, { headers: bearer(lab.credentials.tokens[user]) }),
  });
  await recording(as("admin"));

  const act = async (name, input) => {
    const action = builtActions().find((each) => each.name === name);
    const { body } = await new Visitor(server.origin).send(action.path, {
      ...callOf(action, input),
      ...bearer(lab.credentials.tokens.editor),
    });
    return JSON.parse(/^1:(\{"value".*)$/m.exec(body)[1]).value;
  };
  const request = { type: "delete", id: { ...own.id, kind: "MultiClusterService" } };
  const { signature, checks } = await act("reviewChange", request);
  await act("commitChange", { request, signature, ticked: checks.map(({ key }) => key) });
  await lab.hub.delete("MultiClusterService", "theirs", "vault");
  for (const { id } of [own, other])
    await expect.poll(async () => (await as("admin").get(`/services/${id.namespace}/${id.name}`)).status).toBe(404);

  await expect.poll(async () => (await titlesFrom(as("admin"), "type=change")).length).toBe(2);
  const seen = await historyFrom(as("editor"));
  expect(seen.entries.filter(({ type }) => type === "change")).toMatchObject([
    { title: "MultiClusterService mine/cart was deleted", summary: "By editor, with Fairlead." },
  ]);
  expect(JSON.stringify(seen)).not.toMatch(/theirs|vault/);
  expect((await timelineFrom(as("editor"), own)).samples[0].live).toEqual({ [AP]: 2 });
  expect((await as("editor").get("/services/theirs/vault/history")).status).toBe(403);
  expect((await as("editor").get("/services/mine/never/history")).status).toBe(404);
});

test("a snapshot carries its service's history, without other people's annotations", async () => {
  const [app, folder, out] = [await share("saved", "cart"), newFolder(), newFolder()];
  const save = (state) => lab.run("snapshot", "saved/cart", "--history", "--out", out, ...flags(state));
  expect([(await save(folder)).stderr, existsSync(folder)]).toEqual([expect.stringContaining("no such file"), false]);
  const server = await serve(folder);
  await patchAs("deployer", "Service", app.id, {
    metadata: { labels: { tier: "gold" }, annotations: { note: "s3cret" } },
  });
  await expect.poll(async () => JSON.stringify((await timelineFrom(server, app)).changes)).toContain("s3cret");
  expect((await save(folder)).code).toBe(0);
  const archive = `${newFolder()}.tar.gz`;
  writeFileSync(archive, Buffer.from(await (await server.get("/services/saved/cart/snapshot")).arrayBuffer()));

  for (const path of [out, archive]) {
    const shown = await serveFairlead(lab.processes, ["--snapshot", path]);
    const { changes, samples, eventsRead } = await timelineFrom(shown, app);
    await shown.stop();
    // Only the console knows whether it can read Events.
    expect(eventsRead).toBe(path === archive);
    expect([samples.at(-1).live, changes[0].diff.join()]).toEqual([{ [AP]: 2 }, expect.stringContaining("tier: gold")]);
    expect(JSON.stringify(changes)).not.toContain("s3cret");
  }
  writeFileSync(join(out, "history.jsonl"), "{");
  expect(await runFairlead(["diagnose", "--snapshot", out])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Passed over history.jsonl"),
  });
});

test.each(["30", "0d", "soon", "-1d"])("--history-retention %s is refused", async (value) => {
  expect(await lab.run("serve", `--history-retention=${value}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("such as 30d"),
  });
});
