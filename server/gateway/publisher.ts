import { isEqual } from "es-toolkit";
import { HUB } from "@/core/fleet/reader";
import { singletonTopic } from "@/core/fleet/topics";
import { publishable } from "@/core/gateway/report";
import type { GatewayReport } from "@/core/gateway/status";
import { GATEWAY_NAME, LABEL } from "@/core/objects/keys";
import { parseObject } from "@/core/objects/kinds";
import { messageOf, statusOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath } from "../kube/paths";
import { pause } from "../timing";
import { logIfUnexpected } from "../unexpected";

const BETWEEN_WRITES_MS = 250;
const RETRY_MS = 2000;

/** Keeps the reports in the gateway's ConfigMap, where the diagnosis and the next gateway find them. */
export class Publisher {
  private busy = false;
  private complained = false;
  private written?: Record<string, string>;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly log: (line: string) => void,
    private readonly onFree: () => void,
  ) {}

  read = () => this.fleet.read(HUB, "ConfigMap", singletonTopic(GATEWAY_NAME));

  /** Does nothing while a write is under way. When that ends, `onFree` asks for the newest reports. */
  async offer(reports: ReadonlyMap<string, GatewayReport>): Promise<void> {
    if (this.busy) return;
    const data = publishable(reports);
    const { items } = this.read();
    if (isEqual(items ? (items[0]?.data ?? {}) : this.written, data)) return;
    this.busy = true;
    try {
      this.fleet.store.recordWrite(HUB, parseObject("ConfigMap", await this.write(data)));
      this.written = data;
      this.complained = false;
    } catch (error) {
      logIfUnexpected("publishing the gateway's state", error);
      if (!this.complained) this.log(`The gateway's state cannot be published. ${messageOf(error)}`);
      this.complained = true;
    }
    await pause(this.complained ? RETRY_MS : BETWEEN_WRITES_MS);
    this.busy = false;
    this.onFree();
  }

  private write(data: Record<string, string>): Promise<object> {
    const { hub, leaseNamespace } = this.fleet.routes;
    const body = { metadata: { name: GATEWAY_NAME, labels: { [LABEL.appManager]: "fairlead" } }, data };
    return hub
      .request<object>("PUT", objectPath("ConfigMap", leaseNamespace, GATEWAY_NAME), { body })
      .catch((error) => {
        if (statusOf(error) !== 404) throw error;
        return hub.request<object>("POST", objectPath("ConfigMap", leaseNamespace), { body });
      });
  }
}
