import { expect, test } from "vitest";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { KINDS } from "@/core/objects/kinds";
import { LOADING } from "@/server/fleet/fleet";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { report } from "../report/report";
import { strandsOf } from "../topology/strands";
import { diagnose } from "./diagnose";

/** Each mark that a page draws for the service, and whether it is green. */
function marksOf(diagnosis) {
  const { health, providers, controlPlane, consumers } = report(diagnosis);
  const mark = (name, { state }) => [name, state === "passed"];
  return new Map([
    ["health", health === "healthy"],
    mark("control plane", controlPlane),
    ...strandsOf(diagnosis).map((strand) => mark(`arrow from ${strand.provider} to ${strand.consumer}`, strand)),
    ...providers.flatMap((each) => [
      mark(`provider ${each.cluster}`, each),
      mark(`edge of ${each.cluster}`, each.edge),
    ]),
    ...consumers.flatMap((each) => [
      mark(`consumer ${each.cluster}`, each),
      mark(`edge to ${each.cluster}`, each.edge),
      ...each.hops.map((hop) => mark(`hop ${hop.hop} of ${each.cluster}`, hop)),
    ]),
  ]);
}

test.each(RECORDINGS.map(({ name }) => name))(
  "no fault of %s is shown green while a list has yet to arrive",
  async (name) => {
    const fleet = await openSnapshot(recordingPath(name));
    const tooGreen = diagnoseOnce(fleet, undefined, 0).flatMap((whole) => {
      const truth = marksOf(whole);
      return Object.keys(KINDS).flatMap((late) => {
        const reader = wrapReader(fleet, {
          read: (cluster, kind, topic) => (kind === late ? { unknown: LOADING } : fleet.read(cluster, kind, topic)),
        });
        return [...marksOf(diagnose(reader, whole.flow.id, fleet.now()))]
          .filter(([mark, isGreen]) => isGreen && truth.get(mark) === false)
          .map(([mark]) => `${mark}, without ${late}`);
      });
    });
    expect(tooGreen).toEqual([]);
  },
);
