import { ANNOTATION, LABEL } from "@/core/objects/keys";
import { KINDS, parseObject } from "@/core/objects/kinds";
import type { Lease } from "@/core/objects/kubernetes";
import { statusOf } from "../expected-error";
import type { Routes } from "../fleet/routes";
import { objectPath } from "../kube/paths";

export const DURATION_MS = 15_000;
const TIMEOUT_MS = 4000;

const microTime = (time: number) => new Date(time).toISOString().replace("Z", "000Z");

/** The requests for one Lease. Taking it and giving it up are conditional on the revision that was read. */
export class LeaseRecord {
  constructor(
    private readonly routes: Routes,
    readonly name: string,
  ) {}

  read = () =>
    this.send("GET").catch((error) => {
      if (statusOf(error) !== 404) throw error;
      return undefined;
    });

  hold(lease: Lease | undefined, identity: string): Promise<Lease> {
    const now = microTime(Date.now());
    const spec = {
      holderIdentity: identity,
      renewTime: now,
      leaseDurationSeconds: Math.ceil(DURATION_MS / 1000),
      ...(lease?.spec.holderIdentity === identity ? {} : { acquireTime: now }),
    };
    return lease
      ? this.send("PATCH", {
          metadata: { resourceVersion: lease.metadata.resourceVersion, annotations: { [ANNOTATION.wantedBy]: null } },
          spec,
        })
      : this.send("POST", {
          apiVersion: KINDS.Lease.apiVersion,
          kind: "Lease",
          metadata: { name: this.name, labels: { [LABEL.appManager]: "fairlead" } },
          spec,
        });
  }

  release = ({ metadata: { resourceVersion } }: Lease) =>
    this.send("PATCH", { metadata: { resourceVersion }, spec: { holderIdentity: null } });

  askFor = (identity: string) => this.send("PATCH", { metadata: { annotations: { [ANNOTATION.wantedBy]: identity } } });

  private async send(method: "GET" | "POST" | "PATCH", body?: object): Promise<Lease> {
    const { hub, leaseNamespace } = this.routes;
    const path = objectPath("Lease", leaseNamespace, method === "POST" ? undefined : this.name);
    return parseObject("Lease", await hub.request<object>(method, path, { body, timeoutMs: TIMEOUT_MS }));
  }
}
