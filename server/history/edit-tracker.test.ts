import { expect, test } from "vitest";
import { hubObjectKey, sightingOf } from "@/core/history/versions";
import { ago, ID, NOW } from "@/tests/support/scene";
import { EditTracker } from "./edit-tracker";

test("a deletion that is seen late still comes before the creation that followed it", () => {
  const created = (uid, secondsAgo) =>
    sightingOf("MultiClusterService", { metadata: { ...ID, uid, creationTimestamp: ago(secondsAgo) } });
  const key = hubObjectKey({ ...ID, kind: "MultiClusterService" });
  const [current, records] = [new Map([[key, created("old", 600)]]), []];
  const tracker = new EditTracker({ current }, { known: { object: new Map() } }, NOW - 5000, (each) =>
    records.push(each),
  );
  current.delete(key);
  tracker.compare(key, NOW + 1200);
  current.set(key, created("new", 0));
  tracker.compare(key, NOW + 1300);
  tracker.observe({ now: NOW + 2000, diagnoses: [] });
  expect(records.filter(({ type }) => type === "change")).toMatchObject([
    { verb: "delete", at: NOW + 1200 },
    { verb: "create", at: NOW + 1200 },
  ]);
});
