import { expect, test } from "vitest";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { KINDS } from "@/core/objects/kinds";
import { LOADING } from "@/server/fleet/fleet";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { diagnose } from "./diagnose";

test.each(RECORDINGS.map(({ name }) => name))(
  "no fault of %s passes for healthy while a list has yet to arrive",
  async (name) => {
    const fleet = await openSnapshot(recordingPath(name));
    const faulty = diagnoseOnce(fleet, undefined, 0).filter(({ health }) => health !== "healthy");
    const passesWithout = (late) => {
      const reader = wrapReader(fleet, {
        read: (cluster, kind, topic) => (kind === late ? { unknown: LOADING } : fleet.read(cluster, kind, topic)),
      });
      return faulty.some(({ flow }) => diagnose(reader, flow.id, fleet.now()).health === "healthy");
    };
    expect(Object.keys(KINDS).filter(passesWithout)).toEqual([]);
  },
);
