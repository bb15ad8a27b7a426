import { test as base, expect } from "@playwright/test";
import { serveFairlead } from "@/lab/fairlead";
import { PULL_MEMBER } from "@/lab/lab";
import { apiEnablements } from "@/lab/shapes/cluster";
import { startSharedLab } from "@/lab/shared";
import { interactive } from "../pages";

export const [EU, US, AP] = ["eu-west", "us-east", "ap-south"];

/** Sets the kinds that Karmada reports for a member, by default all, and waits until the console has seen that. */
export async function serveKinds(lab, server, cluster, kinds) {
  // The console shows no kinds, so the version marks the change.
  const kubernetesVersion = kinds ? "with-some-kinds" : "with-all-kinds";
  await lab.hub.patch("Cluster", undefined, cluster, {
    status: { apiEnablements: apiEnablements(kinds), kubernetesVersion },
  });
  await expect.poll(async () => (await server.get("/clusters")).text()).toContain(kubernetesVersion);
}

/** Each navigation waits for hydration, and an error in the page fails the test. */
async function lend(page, use) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  for (const method of ["goto", "reload"]) {
    const navigate = page[method].bind(page);
    page[method] = async (...args) => {
      const response = await navigate(...args);
      await interactive(page);
      return response;
    };
  }
  await use(page);
  expect(errors).toEqual([]);
}

export const test = base.extend({
  /** The options of `startSharedLab`. A file or a group sets them with `test.use`. */
  labOptions: [{}, { option: true }],

  /** What the tests of one file share: a lab and, once a test has asked for it, a server. */
  shared: [
    async ({ browserName: _ }, use) => {
      const shared = {};
      await use(shared);
      await shared.lab?.close();
    },
    { scope: "worker" },
  ],

  /**
   * Each file starts with an empty lab. Playwright has no fixtures for a file, so this notices when the file changes.
   */
  lab: [
    async ({ shared, labOptions }, use, { file }) => {
      const key = JSON.stringify([file, labOptions]);
      if (shared.key !== key) {
        await shared.lab?.close();
        Object.assign(shared, { key, server: undefined, lab: await startSharedLab(labOptions) });
      }
      await use(shared.lab);
    },
    { timeout: 180_000 },
  ],

  server: async ({ shared, lab }, use) => {
    const flags = ["--kubeconfig", lab.kubeconfig, "--member", `${PULL_MEMBER}=${PULL_MEMBER}`, "--grace", "1s"];
    shared.server ??= await serveFairlead(lab.processes, flags);
    await use(shared.server);
  },

  /** Starts a further server, for this test alone. */
  serve: async ({ lab }, use) => {
    const servers = [];
    await use(async (...args) => servers[servers.push(await serveFairlead(lab.processes, args)) - 1]);
    await Promise.all(servers.map((server) => server.stop()));
  },

  page: ({ page }, use) => lend(page, use),

  /** A second person's, in a browser context that shares nothing with the first. */
  otherPage: async ({ browser }, use) => {
    const context = await browser.newContext();
    await lend(await context.newPage(), use);
    await context.close();
  },
});
