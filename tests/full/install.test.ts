import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { Supervisor } from "@/lab/processes/supervisor";

const processes = new Supervisor();
afterAll(() => processes.close());

const RECORDING = resolve("tests/recordings/gate-off.tar.gz");
const npm = (cwd, ...args) => execFileSync("npm", [...args, "--no-audit", "--no-fund"], { cwd, stdio: "pipe" });

const SOURCES = {
  package() {
    npm(".", "pack", "--pack-destination", processes.folder);
    return join(
      processes.folder,
      readdirSync(processes.folder).find((file) => file.endsWith(".tgz")),
    );
  },
  // This installs the last commit, and not the working tree.
  git: () => `git+${pathToFileURL(".")}`,
};

async function started(name, fairlead, args) {
  processes.start(name, fairlead, args);
  const link = () => /Fairlead is at (\S+)/.exec(processes.log(name))?.[1];
  await expect.poll(() => link() ?? processes.log(name), { timeout: 180_000 }).toMatch(/^http:/);
  const { origin, searchParams } = new URL(link());
  return (path) => fetch(origin + path, { headers: { Authorization: `Bearer ${searchParams.get("token")}` } });
}

test.each(Object.keys(SOURCES))(
  "installed from %s outside the checkout, it diagnoses, serves and demos",
  async (from) => {
    const home = join(processes.folder, from);
    mkdirSync(home);
    npm(home, "install", "--global", "--prefix", home, SOURCES[from]());
    const fairlead = join(home, "bin/fairlead");

    const { status, stdout } = spawnSync(fairlead, ["diagnose", "--snapshot", RECORDING, "-o", "json"], { cwd: home });
    expect([status, JSON.parse(stdout).services[0].health]).toEqual([1, "degraded"]);

    const served = await started(`${from}-serve`, fairlead, ["serve", "--port", "0", "--snapshot", RECORDING]);
    const page = await (await served("/")).text();
    expect(page).toContain("feature gate");
    for (const asset of new Set(page.match(/\/_next\/static\/[\w./~-]+/g)))
      expect((await served(asset)).status).toBe(200);
    await processes.stop(`${from}-serve`);

    const demo = await started(`${from}-demo`, fairlead, ["demo"]);
    await expect
      .poll(async () => (await (await demo("/api/v1/services")).json()).services.map(({ health }) => health))
      .toEqual(expect.arrayContaining(["broken", "degraded", "healthy"]));
    await expect
      .poll(async () => (await (await demo("/api/v1/history")).json()).strip?.at(-1)?.services)
      .toBeGreaterThan(0);
    expect((await (await demo("/api/v1/history")).json()).warning).toBeUndefined();
    expect((await (await demo("/api/v1/status")).json()).probesRefused).toMatch(/^No Pods run/);
    await processes.stop(`${from}-demo`);
  },
);
