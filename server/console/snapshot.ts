import { wrapReader } from "@/core/fleet/wrap-reader";
import type { ServiceName } from "@/core/objects/meta";
import { report } from "@/core/report/report";
import { withinNamespaces, withoutMembers } from "../access/visibility";
import { renderOrFail } from "../fleet/diagnoses";
import { type Fleet, withReadStatus } from "../fleet/fleet";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { problemOf } from "../problem";
import { packArchive } from "../snapshot/archive";
import { capture } from "../snapshot/capture";
import { until } from "../timing";
import type { View } from "./view";

const LOAD_MS = 15_000;

/** A snapshot of one service, or of all that the user may see, as `.tar.gz`. */
export async function snapshotFor(view: View, name?: ServiceName): Promise<Buffer> {
  const { fleet, live } = view.console;
  const problem = live?.hubProblem();
  const hidden = name ? (await view.find(name)).hidden : await view.hiddenMembers();
  if (problem) throw problemOf(problem);
  const { all, mayList } = await view.listable();
  const reader = withoutMembers(all ? fleet : withinNamespaces(fleet, mayList), hidden);
  const seen: Fleet = {
    ...wrapReader(reader, {}),
    store: fleet.store,
    now: fleet.now,
    contact: fleet.contact,
    close() {},
  };
  await until(
    () =>
      !withReadStatus(seen, (each) =>
        diagnoseOnce(seen, name, 0, each).map((diagnosis) => renderOrFail(diagnosis, report)),
      ).loading,
    LOAD_MS,
    200,
  );
  return packArchive(capture(seen, name).files);
}
