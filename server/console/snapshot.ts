import type { ServiceKind } from "@/core/fleet/service-kinds";
import { wrapReader } from "@/core/fleet/wrap-reader";
import type { ServiceName } from "@/core/objects/meta";
import { report } from "@/core/report/report";
import { withinNamespaces, withoutMembers } from "../access/visibility";
import { renderOrFail } from "../fleet/diagnoses";
import { type Fleet, withReadStatus } from "../fleet/fleet";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { packArchive } from "../snapshot/archive";
import { capture } from "../snapshot/capture";
import { until } from "../timing";
import type { Console } from "./console";

const LOAD_MS = 15_000;

interface Visible {
  /** The member clusters that the user may not see. */
  hidden: string[];
  /** Whether the user may list services in all namespaces. */
  all: boolean;
  mayList(kind: ServiceKind, namespace: string): boolean;
}

/** A snapshot of one service, or of all that the user may see, as `.tar.gz`. `besides` are further files for it. */
export async function snapshotArchive(
  { fleet }: Console,
  { hidden, all, mayList }: Visible,
  name: ServiceName | undefined,
  besides: Record<string, string>,
): Promise<Buffer> {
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
  return packArchive({ ...capture(seen, name).files, ...besides });
}
