import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { failedStatus } from "@/lab/shapes/karmada";
import { isWork, scene } from "@/tests/support/scene";
import { synced } from "@/tests/support/scene-sync";
import { shellCommand } from "../util/shell";
import { toMarkdown } from "./markdown";
import { forConsumer, report } from "./report";

test("hops pass up to the fault, and wait after it", () => {
  const { verdict, consumers, endpoints } = scene().remove("b", "EndpointSlice").report();
  expect(verdict.headline).toBe("b has none of the 2 ready endpoints.");
  expect(consumers[0].hops.map(({ state }) => state)).toEqual([
    "passed",
    "passed",
    "passed",
    "passed",
    "failed",
    "waiting",
    "unknown",
  ]);
  expect(endpoints.map(({ exceptions }) => exceptions)).toEqual([{ b: "missing" }, { b: "missing" }]);
});

test("an endpoint that is gone, and still in use, has a row", () => {
  expect(scene().setPods("a", 1).report().endpoints[1]).toMatchObject({
    address: "10.10.0.2",
    condition: "gone",
    exceptions: { b: "stale" },
  });
});

test("a ready endpoint that the consumer holds as terminating is missing in the table, as in the counts", () => {
  const { endpoints, consumers } = scene().setPods("a", 1, { terminating: true }).carry().setPods("a", 1).report();
  expect(consumers).toMatchObject([{ live: 0, missing: 1 }]);
  expect(endpoints).toMatchObject([{ address: "10.10.0.1", condition: "ready", exceptions: { b: "missing" } }]);
});

test("one consumer's answer leaves out another's fault", () => {
  const diagnosis = scene({ consumers: ["b", "c"] })
    .remove("c", "EndpointSlice")
    .diagnose();
  expect(["b", "c"].map((cluster) => report(forConsumer(diagnosis, cluster)).health)).toEqual(["healthy", "broken"]);
});

test("when every hop passes, the pod network gets its notes and a test of the name, the cluster IP and a Pod", () => {
  const [consumer] = scene({ mechanism: "import" })
    .edit("b", "Service", ({ spec }) => Object.assign(spec, { clusterIP: "10.97.0.5" }))
    .edit(
      HUB,
      "Cluster",
      ({ status }) => status.apiEnablements.push({ groupVersion: "submariner.io/v1", resources: [] }),
      ({ metadata }) => metadata.name === "a",
    )
    .report().consumers;
  expect(consumer.dnsName).toBe("derived-cart.shop.svc");
  expect(consumer.network.notes).toEqual([
    "Submariner is installed in a, but not in b.",
    "The Pod ranges of b do not overlap those of a.",
  ]);
  expect(consumer.network.command).toContain(
    "'getent hosts derived-cart.shop.svc; nc -vz -w 3 10.97.0.5 80; nc -vz -w 3 10.10.0.1 8080'",
  );
});

test("a cluster's message is quoted, and stays text in Markdown", () => {
  const refused = scene()
    .remove("b", "Service")
    .edit(
      HUB,
      "Work",
      (work) => {
        work.status = failedStatus("<img src=x> [a](b)\n# @all | `x`");
      },
      isWork("b", "Service"),
    );
  const markdown = toMarkdown(refused.report(), "noon");
  expect(markdown).toContain("> \\<img src=x\\> \\[a\\](b) \\# \\@all \\| \\`x\\`\n");
  expect(markdown).toContain("| b | cart.shop.svc | 0 of 2 live |");
});

test("any text stays one argument in a shell", () => {
  const words = ["it's", "$(echo no)", "`echo no`", "a b;c", "*", ""];
  expect(execFileSync("sh", ["-c", shellCommand(["printf", "%s\\n", ...words])], { encoding: "utf8" })).toBe(
    `${words.join("\n")}\n`,
  );
});

test("the control plane's node counts the bound clusters, unless the engine writes the Service itself", () => {
  const headless = scene({ mechanism: "import" })
    .unplace("Service", "derived-cart", "b")
    .remove(HUB, "ResourceBinding", ({ spec }) => spec.resource.name === "derived-cart")
    .edit(HUB, "ServiceImport", ({ spec }) => Object.assign(spec, { type: "Headless" }));
  const carried = ["1 of 1 slice collected", "1 of 1 copy dispatched"];
  expect(scene().report().controlPlane.lines).toEqual(["Bound to 2 clusters", ...carried]);
  expect(synced(headless).lease("fairlead-sync", -600).report().controlPlane.lines).toEqual(carried);
});
