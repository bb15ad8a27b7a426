import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { clusterViews } from "@/core/report/clusters";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { pageOf, three } from "@/tests/support/problems";
import { recordingPath } from "@/tests/support/recordings";
import { ago, NOW } from "@/tests/support/scene";
import { named } from "@/tests/support/scene-edits";

test("a drain is offered only where another provider would remain", async () => {
  const isOffered = async (name) => pageOf(await openSnapshot(recordingPath(name))).problems[0].drainCanCure;
  expect([await isOffered("provider-down"), await isOffered("only-provider-down")]).toEqual([true, undefined]);
});

describe("a member that died before the control plane did", () => {
  const [silentAt, notReadyAt] = [NOW - 90_000, NOW - 60_000];
  const dead = () =>
    three()
      .setReady("a", false)
      .edit(
        HUB,
        "Cluster",
        (cluster) => Object.assign(cluster.status.conditions[0], { lastTransitionTime: ago(60) }) && cluster,
        named("a"),
      )
      .fleet();

  test("keeps its date, and comes second", () => {
    const fleet = dead();
    const silence = (since) => ({ why: "unreachable", message: "No answer.", since });
    const clusters = clusterViews(fleet, (name) => ({ problem: silence(name === "a" ? silentAt : NOW) })).map(
      (each) => ({ ...each, route: "proxy" }),
    );
    const { problems } = pageOf(fleet, { clusters, hubProblem: silence(NOW) });
    expect(problems.map(({ code }) => code)).toEqual(["apiserver-down", "cluster-not-ready"]);
    expect(Date.parse(problems[1].since)).toBe(silentAt);
  });

  test("has its finding dated by Karmada's own record", () => {
    const { findings } = diagnoseOnce(dead(), { namespace: "shop", name: "cart" }, 0)[0];
    expect(findings.find(({ code }) => code === "cluster-not-ready").onset).toEqual({ at: notReadyAt, atLeast: false });
  });
});
