// From a stopped member to a message in Slack, through real Prometheus and Alertmanager with the files of deploy/.
import { readFileSync } from "node:fs";
import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { DeclaredApp } from "@/lab/declared-app";
import { freePorts } from "@/lab/processes/ports";
import { AP, addressesIn, EU, US, useLab } from "../support/lab";
import { PATIENT, startAlertmanager, startPrometheus } from "../support/monitoring";

const lab = useLab({ reacting: true });
const DIRECT = ["--member", `${AP}=${AP}`];

const dashboardQueries = () =>
  JSON.parse(readFileSync("deploy/dashboard.json", "utf8")).panels.flatMap(({ title, targets }) =>
    targets.map(({ expr, instant }) => ({ title, instant, query: expr.replaceAll("$__rate_interval", "30m") })),
  );

async function share(name, providers) {
  const pods = Object.fromEntries(providers.map((cluster) => [cluster, 1]));
  const app = await DeclaredApp.deploy(lab, { namespace: "shop", name, pods, serviceIn: [] });
  return app.share({ providers, consumers: [US] });
}

test("a stopped member is one notification, which outlasts the consoles and resolves once the member is back", async () => {
  // Some lose their only provider, some lose one of two, and one has nothing to do with the member.
  const touched = [];
  for (const index of range(12)) touched.push(await share(`app-${index}`, index % 3 ? [EU] : [EU, AP]));
  const synced = await DeclaredApp.deploy(lab, { namespace: "geo", name: "tiles", pods: { [AP]: 1 } });
  lab.fleet.stop("gate", { service: synced.id });
  await synced.share({ providers: [AP], consumers: [US] });
  await lab.annotate(synced);

  const [port, ...metricsPorts] = await freePorts(4);
  const origin = `http://localhost:${port}`;
  const serve = (metricsPort, ...args) =>
    lab.serve(...DIRECT, "--no-engine", "--link-url", origin, "--metrics-port", `${metricsPort}`, ...args);
  const startConsoles = async () => [await serve(metricsPorts[0], "--port", `${port}`), await serve(metricsPorts[1])];
  lab.engine(...DIRECT, "--metrics-port", `${metricsPorts[2]}`);
  await expect.poll(() => addressesIn(synced, US)).toHaveLength(1);
  let consoles = await startConsoles();
  const alertmanager = await startAlertmanager(lab.processes);
  const { posts } = alertmanager;
  const { get, query, valuesOf } = await startPrometheus(lab.processes, metricsPorts, alertmanager);
  await expect.poll(() => valuesOf("fairlead_view_complete"), PATIENT).toEqual([1, 1]);
  await expect.poll(() => query("ALERTS"), PATIENT).toEqual([]);
  await synced.scale(AP, 2);
  await expect.poll(() => addressesIn(synced, US)).toHaveLength(2);

  /** Waits for the rules to be evaluated this many times more while a series exists. */
  async function evaluations(series, amount) {
    const count = async () => (await valuesOf(`sum(count_over_time(${series}[1h]))`))[0] ?? 0;
    const goal = (await count()) + amount;
    await expect.poll(count, PATIENT).toBeGreaterThanOrEqual(goal);
  }
  const everFired = async () =>
    (await query('count_over_time(ALERTS{alertstate="firing", alertname!="FairleadConsoleAbsent"}[1h])')).map(
      ({ metric }) => metric,
    );
  // A slow machine may take long enough over the consoles' start for their absence to be posted too.
  const ofFleet = () => posts.filter(({ footer }) => !footer.includes("FairleadConsoleAbsent"));

  // Karmada is held back, so that the alert fires while the member is only silent, and has to outlast a change of code.
  lab.fleet.stop("cluster-status");
  await lab.stopApiserver(EU);
  await expect.poll(ofFleet, PATIENT).toHaveLength(1);
  const [post] = ofFleet();
  const { problems } = await (await consoles[0].get("/problems")).json();
  expect(problems).toMatchObject([{ code: "cluster-unreadable", cause: expect.stringContaining(EU) }]);
  expect(post).toMatchObject({ title: `${EU} cannot be read`, color: "danger" });
  expect(post.text.split("\n").slice(1)).toEqual([`Cause: ${problems[0].cause}`, `Services: ${touched.length}`]);
  expect(post.title_link).toBe(`${origin}/?problem=cluster%20${EU}`);
  const page = await fetch(post.title_link, { headers: { Authorization: `Bearer ${consoles[0].token}` } });
  expect([page.status, await page.text()]).toEqual([200, expect.stringContaining(post.title)]);

  lab.fleet.start("cluster-status");
  const annotations = async () =>
    (await get("alerts")).alerts.filter(({ labels }) => labels.problem).map((alert) => alert.annotations);
  const notReady = [{ summary: `${EU} is not ready`, services: `${touched.length}`, link: post.title_link }];
  await expect.poll(annotations, PATIENT).toMatchObject(notReady);
  // Longer than any other rule waits before it fires.
  await evaluations("fairlead:problem:class", 45);

  for (const each of consoles) await each.stop();
  await expect
    .poll(() => posts.map(({ title }) => title), PATIENT)
    .toContain("No Fairlead console reports on the fleet.");
  expect(await annotations()).toMatchObject(notReady);
  consoles = await startConsoles();
  await expect.poll(() => valuesOf("fairlead_view_complete"), PATIENT).toEqual([1, 1]);
  await evaluations("fairlead:problem_services:seen", 10);
  expect(ofFleet()).toEqual([post]);

  await lab.startApiserver(EU);
  await expect.poll(ofFleet, PATIENT).toHaveLength(2);
  expect(ofFleet()[1]).toMatchObject({ title: expect.stringMatching(`^Resolved: ${EU} `), color: "good" });
  expect(await everFired()).toEqual([
    {
      alertname: "KarmadaMemberDown",
      alertstate: "firing",
      severity: "critical",
      problem: `cluster ${EU}`,
      cluster: EU,
    },
  ]);

  // It skips the services that have no other provider.
  await lab.run("drain", EU, "--yes", ...DIRECT);
  await expect.poll(ofFleet, PATIENT).toHaveLength(3);
  expect(ofFleet()[2]).toMatchObject({
    title: `${EU} has been drained for over a day.`,
    title_link: `${origin}/clusters/${EU}`,
    text: expect.stringContaining(`Services: ${touched.length / 3}`),
    color: "warning",
  });

  await lab.stopApiserver(EU);
  await expect.poll(annotations, PATIENT).toMatchObject([{ summary: `${EU} is not ready` }]);
  const names = await get("label/__name__/values");
  for (const { title, instant, query: expression } of dashboardQueries()) {
    const end = Date.now() / 1000;
    const { result } = await (instant
      ? get("query", { query: expression })
      : get("query_range", { query: expression, start: end - 600, end, step: 5 }));
    const values = result.flatMap(({ value, values = [value] }) => values.map(([, each]) => Number(each)));
    expect(values.filter(Number.isFinite), title).not.toEqual([]);
    // A query that falls back to 0 would hide a wrong name. The engine counts errors only once it has had one.
    const used = expression.match(/fairlead_\w+/g).filter((name) => name !== "fairlead_sync_errors_total");
    expect(names, title).toEqual(expect.arrayContaining(used));
  }
  const [{ rules }] = (await get("rules")).groups;
  expect(rules.filter(({ health }) => health !== "ok")).toEqual([]);
  expect(await valuesOf("up")).toEqual([1, 1, 1]);
});

test("Slack gets a cluster's text as text, and no `Resolved` for a warning that turns critical", async () => {
  const { address, posts } = await startAlertmanager(lab.processes);
  const markup = "<!channel> & <https://example.com|*here*>";
  const alert = (alertname, severity, more) => ({
    labels: { alertname, severity, problem: "crd-missing a" },
    annotations: { summary: markup, description: markup, cause: markup, services: "0" },
    ...more,
  });
  const send = (...alerts) =>
    fetch(`http://${address}/api/v2/alerts`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(alerts),
    });
  await send(alert("MultiClusterServiceLacksEndpoints", "warning"));
  await expect.poll(() => posts).toHaveLength(1);
  await send(
    alert("MultiClusterServiceBroken", "critical"),
    alert("MultiClusterServiceLacksEndpoints", "warning", { endsAt: new Date().toISOString() }),
  );
  await expect.poll(() => posts.at(-1).footer.trim()).toBe("MultiClusterServiceBroken (critical)");

  const plain = "&lt;!channel&gt; &amp; &lt;https://example.com|*here*&gt;";
  const shown = {
    title: plain,
    fallback: plain,
    text: `${plain}\nCause: ${plain}\nServices: 0`,
    mrkdwn_in: ["pretext"],
  };
  expect([posts[0], posts.at(-1)]).toMatchObject([
    { ...shown, color: "warning" },
    { ...shown, color: "danger" },
  ]);
});
