import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { serveFairlead } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { builtWritingActions } from "../support/build";
import { folderWith } from "../support/folder";
import { AP, addressesIn, countsOf, EU, oursIn, pathOf, reportFrom, US, useLab } from "../support/lab";

const lab = useLab();
const BUILD = "dist/web/.next";
const built = (file) => JSON.parse(readFileSync(join(BUILD, file), "utf8"));

const statusOf = (server, path, { method = "GET", ...headers } = {}) =>
  new Promise((resolve, reject) => {
    request(`${server.origin}${path}`, { method, headers }, (response) => resolve(response.destroy().statusCode))
      .on("error", reject)
      .end();
  });

const mesh = async (gate) =>
  (
    await (await lab.deploy({ pods: { [EU]: 2, [US]: 2 } })).share({ providers: [EU, US], consumers: [EU, US], gate })
  ).carry(gate ? undefined : []);

describe("the guard", () => {
  test("every page, route and action needs the token, our Host and our Origin", async () => {
    const server = await lab.serve("--no-engine");
    const Authorization = `Bearer ${server.token}`;
    const paths = Object.values(built("app-path-routes-manifest.json")).map((path) => path.replace(/\[\w+\]/g, "x"));
    const targets = [
      ...paths.map((path) => [path, {}]),
      ...Object.keys(built("server/server-reference-manifest.json").node).map((id) => [
        "/create",
        { method: "POST", "Next-Action": id },
      ]),
    ];
    expect(targets.length).toBeGreaterThan(14);
    for (const [path, base] of targets) {
      const tries = [
        {},
        { Authorization: "Bearer wrong" },
        { Authorization, Host: "evil.example" },
        { Authorization, Origin: "http://127.0.0.1:1" },
        { Authorization, Origin: "null" },
      ];
      expect([
        path,
        ...(await Promise.all(tries.map((headers) => statusOf(server, path, { ...base, ...headers })))),
      ]).toEqual([path, 401, 401, 403, 403, 403]);
    }
    expect(await statusOf(server, "/", { Authorization })).toBe(200);
  });

  test("the link sets a cookie, and leaves the token out of the address", async () => {
    const server = await serveFairlead(lab.processes, ["--kubeconfig", lab.kubeconfig, "--no-engine"], {
      FAIRLEAD_TOKEN: "my token",
    });
    onTestFinished(() => server.stop());
    expect(server.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=my%20token$/);
    const { status, headers } = await fetch(`${server.link}&q=cart`, { redirect: "manual" });
    expect([status, headers.get("location")]).toEqual([303, "/?q=cart"]);
    expect(headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
    expect(await statusOf(server, "/api/v1/services", { Cookie: headers.get("set-cookie").split(";")[0] })).toBe(200);
  });

  test("--read-only refuses every action that writes on the server, and runs no engine", async () => {
    const app = await mesh(false);
    await lab.annotate(app);
    onTestFinished(() => lab.annotate(app, null));
    const requests = lab.proxy.record();
    const server = await lab.serve("--read-only", "--grace", "0");
    const body = JSON.stringify([{ ...app.id, intent: "sync", providers: "all", consumers: "all" }]);
    for (const { id } of builtWritingActions()) {
      const page = `/services/${pathOf(app)}`;
      const response = await fetch(`${server.origin}${page}`, {
        method: "POST",
        body,
        headers: { Authorization: `Bearer ${server.token}`, "Next-Action": id },
      });
      expect(await response.text()).toContain("This console is read-only.");
    }
    await expect.poll(async () => (await reportFrom(server, app)).codes).toContain("engine-not-running");
    expect(requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });

  test("SIGTERM ends it while an event stream is open", async () => {
    const server = await lab.serve();
    const events = (await server.get("/events")).body.getReader();
    expect(new TextDecoder().decode((await events.read()).value)).toContain(`"controlPlane":"${CONTROL_PLANE}"`);
    expect(await server.stop("SIGTERM")).toBe(0);
  });
});

describe("members", () => {
  const memberOf = async (server, name) =>
    (await (await server.get("/clusters")).json()).clusters.find((cluster) => cluster.name === name);

  test("a context that is another cluster is refused, by its real name", async () => {
    const server = await lab.serve("--member", `${AP}=${US}`, "--member", `${EU}=${CONTROL_PLANE}`);
    await expect
      .poll(async () => (await memberOf(server, AP)).problem.message)
      .toBe("The context us-east is not ap-south: it is really us-east.");
    await expect
      .poll(async () => (await memberOf(server, EU)).problem.message)
      .toContain("it is really the control plane");
    await expect.poll(server.output).toContain("it is really us-east");
  });

  test("one that dies or hangs is unknown, costs nothing, and recovers by itself", async () => {
    const app = await (await lab.deploy({ pods: { [EU]: 1, [US]: 1 } })).share({
      providers: [EU, US],
      consumers: [EU, US, AP],
      gate: false,
    });
    await lab.annotate(app);
    const server = await lab.serve("--member", `${AP}=${AP}`);
    const counts = () => expect.poll(async () => countsOf(await reportFrom(server, app)));
    await counts().toEqual(["healthy", "ap-south 2/2", "eu-west 2/2", "us-east 2/2"]);

    await lab.stopApiserver(US);
    await app.scale(EU, 2);
    await counts().toEqual(["unknown", "ap-south 3/null", "eu-west 3/null", "us-east null/null"]);
    await lab.startApiserver(US);
    await counts().toEqual(["healthy", "ap-south 3/3", "eu-west 3/3", "us-east 3/3"]);

    lab.processes.signal(US, "SIGSTOP");
    onTestFinished(() => lab.processes.signal(US, "SIGCONT"));
    await app.scale(EU, 3);
    await expect.poll(() => addressesIn(app, AP)).toHaveLength(4);
    // A write may time out before the member is marked unreadable. That fault stays reported while the member cannot be
    // read.
    const unhealthy = expect.stringMatching(/^(degraded|unknown)$/);
    await counts().toEqual([unhealthy, "ap-south 4/null", "eu-west 4/null", "us-east null/null"]);
    lab.processes.signal(US, "SIGCONT");
    await counts().toEqual(["healthy", "ap-south 4/4", "eu-west 4/4", "us-east 4/4"]);
    expect(server.output()).not.toContain("Deleted");
  });

  test("one that leaves loses its endpoints in the others, and has them back when it joins", async () => {
    const app = await (await lab.deploy({ pods: { [EU]: 1, [US]: 1 } })).share({
      providers: [],
      consumers: [EU],
      gate: false,
    });
    await lab.annotate(app);
    const server = await lab.serve();
    await expect.poll(() => oursIn(app, EU)).toHaveLength(1);
    await lab.hub.delete("Cluster", undefined, US);
    await expect.poll(() => oursIn(app, EU)).toHaveLength(0);
    expect(await memberOf(server, US)).toBeUndefined();
    await lab.register(US);
    await expect.poll(() => oursIn(app, EU)).toHaveLength(1);
  });
});

describe("diagnose and snapshot", () => {
  test("exit codes follow the health, --fail-on and --cluster", async () => {
    const app = await mesh(true);
    const exit = async (...args) => (await lab.run("diagnose", pathOf(app), "--grace", "0", ...args)).code;
    expect(await exit()).toBe(0);
    await app.deleteCopies(US);
    expect(
      await Promise.all([
        exit(),
        exit("--fail-on", "broken"),
        exit("--cluster", EU),
        exit("--cluster", US),
        exit("--cluster", AP),
        exit("-o", "xml"),
        exit("--kind", "import"),
      ]),
    ).toEqual([1, 0, 0, 1, 2, 2, 2]);
  });

  test("one service is diagnosed from its own objects, as the server does from all", async () => {
    const app = await (
      await (await lab.deploy({ pods: { [EU]: 2 } })).exportAndImport({ providers: [EU], consumers: [EU] })
    ).carry();
    const requests = lab.proxy.record();
    const report = await lab.diagnose(app);
    expect(requests.filter(({ member }) => member === US)).toEqual([]);
    const unscoped = requests
      .map(({ path }) => path)
      .filter((path) => !/Selector=|\/namespaces\/team-/.test(path))
      .map((path) => /(\w+)\?/.exec(path)[1]);
    expect(unscoped.sort()).toEqual(["clusterpropagationpolicies", "clusters", "nodes"]);
    const server = await lab.serve("--no-engine", "--grace", "0");
    await expect.poll(() => reportFrom(server, app)).toMatchObject(report);
  });

  test("a snapshot gives the live diagnosis, and holds no secret", async () => {
    const app = await (
      await (await lab.deploy({ pods: { [EU]: 2, [AP]: 1 } })).share({ providers: [EU, AP], consumers: [US] })
    ).carry();
    await app.deleteCopies(US);
    const { namespace, name } = app.id;
    const annotations = {
      "kubectl.kubernetes.io/last-applied-configuration": "hunter2",
      "example.com/token": "hunter2",
    };
    await lab.hub.patch("Service", namespace, name, { metadata: { annotations } });
    await lab.api(EU).put({
      kind: "Pod",
      metadata: { namespace, name: "job", annotations },
      spec: {
        containers: [
          { name: "a", image: "a", command: ["hunter2"], args: ["hunter2"], env: [{ name: "A", value: "hunter2" }] },
        ],
      },
    });
    const manifests = [
      { apiVersion: "v1", kind: "Secret", metadata: app.id, stringData: { a: "hunter2" } },
      { ...app.service(), metadata: { ...app.id, annotations } },
    ];
    await lab.hub.put({
      kind: "Work",
      metadata: { namespace: `karmada-es-${EU}`, name: "mixed" },
      spec: { workload: { manifests } },
    });

    const diagnosisOf = async (...args) =>
      JSON.parse((await lab.run("diagnose", "-o", "json", "--grace", "0", ...args)).stdout, (key, value) =>
        key === "command" ? undefined : value,
      ).services;
    const folder = folderWith();
    for (const [out, ...scope] of [["fleet"], ["one.tar.gz", pathOf(app)]]) {
      const { code, stderr } = await lab.run("snapshot", ...scope, "--out", join(folder, out));
      expect([code, stderr]).toEqual([0, expect.stringMatching(/Reading the fleet.*Not read in ap-south/s)]);
      expect(await diagnosisOf("--snapshot", join(folder, out))).toEqual(await diagnosisOf(...scope));
    }
    const saved = readdirSync(join(folder, "fleet"))
      .map((file) => readFileSync(join(folder, "fleet", file), "utf8"))
      .join();
    expect(saved).toMatch(/"mixed".*"job"|"job".*"mixed"/s);
    expect(saved).not.toMatch(new RegExp(`hunter2|Secret|${lab.credentials.tokens.admin}`));
    expect((await lab.run("snapshot", "--out", join(folder, "fleet"))).stderr).toContain("exists already");
  });
});
