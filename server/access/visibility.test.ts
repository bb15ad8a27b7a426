import { expect, test } from "vitest";
import { inLanguage } from "@/core/language/text";
import { report } from "@/core/report/report";
import { isCopy, scene } from "@/tests/support/scene";
import { GRACE_MS, watch } from "@/tests/support/watcher";
import { asSeenWithout } from "./visibility";

/** c has no endpoint, and then drops out of sight. */
const held = () =>
  watch(scene({ consumers: ["b", "c"] }).remove("c", "EndpointSlice", isCopy)).change((base) => base.hide("c")).shown;

test("a verdict that is held tells nothing to a user who may not see its member", () => {
  const seen = inLanguage(report(asSeenWithout(held(), ["c"], GRACE_MS)));
  expect([seen.health, seen.asOf, seen.codes]).toEqual(["unknown", undefined, ["cluster-unreadable"]]);
});

test("it stays for a user who lacks only another member", () => {
  expect(asSeenWithout(held(), ["b"], GRACE_MS).health).toBe("broken");
});
