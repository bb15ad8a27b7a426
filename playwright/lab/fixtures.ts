import { test as base, expect } from "@playwright/test";
import { serveFairlead } from "@/lab/fairlead";
import { PULL_MEMBER, startLab } from "@/lab/lab";

export const [EU, US, AP] = ["eu-west", "us-east", "ap-south"];

/** The pages of the guard have no React, and no navigation. */
const isInteractive = () =>
  !document.querySelector("nav") ||
  [...document.querySelectorAll("main :is(a, button, input, select)")].every((element) =>
    Object.keys(element).some((key) => key.startsWith("__reactProps")),
  );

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
    // A click that comes before React has taken over a page is lost, and a test clicks sooner than anyone.
    for (const method of ["goto", "reload"]) {
      const navigate = page[method].bind(page);
      page[method] = async (...args) => {
        const response = await navigate(...args);
        await page.waitForFunction(isInteractive);
        return response;
      };
    }
    await use(page);
    expect(errors).toEqual([]);
  },
});
