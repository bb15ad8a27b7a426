import { test as base, expect } from "@playwright/test";
import { serveFairlead } from "@/lab/fairlead";
import { PULL_MEMBER, startLab } from "@/lab/lab";
import { interactive } from "../pages";

export const [EU, US, AP] = ["eu-west", "us-east", "ap-south"];

export const test = base.extend({
  lab: [
    async ({ browserName: _ }, use) => {
      const lab = await startLab();
      await use(lab);
      await lab.close();
    },
    { scope: "worker", timeout: 180_000 },
  ],

  server: [
    async ({ lab }, use) =>
      use(
        await serveFairlead(lab.processes, [
          "--kubeconfig",
          lab.kubeconfig,
          "--member",
          `${PULL_MEMBER}=${PULL_MEMBER}`,
          "--grace",
          "1s",
        ]),
      ),
    { scope: "worker" },
  ],

  /** Starts a further server, for this test alone. */
  serve: async ({ lab }, use) => {
    const servers = [];
    await use(async (...args) => servers[servers.push(await serveFairlead(lab.processes, args)) - 1]);
    await Promise.all(servers.map((server) => server.stop()));
  },

  page: async ({ page }, use) => {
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
  },
});
