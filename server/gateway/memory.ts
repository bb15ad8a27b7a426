import { join } from "node:path";
import {
  allowedListeners,
  type RememberedListener,
  type RememberedState,
  rememberedState,
} from "@/core/gateway/remembered";
import type { GatewaySettings } from "@/core/gateway/types";
import type { StatePlace } from "../state/folder";
import { StateFile } from "../state/state-file";
import { warningOnce } from "../state/warnings";

/** While nothing changes, the file is written this often, so that its age is true after a crash. */
const CONFIRM_MS = 60_000;

export interface Recalled {
  listeners: RememberedListener[];
  confirmedAt: number;
}

/** Keeps what the gateway serves in the state folder, for a restart while the control plane or a member is down. */
export class GatewayMemory {
  private readonly file: StateFile<RememberedState>;
  private readonly attempt: ReturnType<typeof warningOnce>;
  private latest?: RememberedState;
  private written?: { content: string; confirmedAt: string };

  constructor(private readonly place: StatePlace) {
    this.file = new StateFile(join(place.folder, "gateway.json"), { version: 1, schema: rememberedState });
    this.attempt = warningOnce("A restart during an outage would serve older backends, or none.", place.warn);
  }

  /** What the last run served, as far as the flags of this one allow it. `readable` is `--namespace`. */
  recall(settings: GatewaySettings, readable?: string[]): Recalled | undefined {
    const { value, fault } = this.file.read();
    if (fault) {
      const fate = fault.kind === "damaged" ? this.file.setAside() : "It is left alone.";
      this.place.warn(`Nothing is served until the control plane answers. ${fault.cause} ${fate}`);
    }
    if (!value) return undefined;
    const { listeners, leftOut } = allowedListeners(value.listeners, settings, readable);
    for (const line of leftOut) this.place.warn(`Left out of the remembered state: ${line}`);
    return listeners.length > 0 ? { listeners, confirmedAt: Date.parse(value.confirmedAt) } : undefined;
  }

  /** `confirmed` says whether the control plane can be read now. Without it, the state keeps its age. */
  keep(listeners: RememberedListener[], holder: string | undefined, confirmed: boolean): void {
    const now = new Date().toISOString();
    const confirmedAt = confirmed ? now : (this.latest?.confirmedAt ?? now);
    this.latest = { confirmedAt, holder: holder ?? this.latest?.holder, listeners };
    this.save(CONFIRM_MS);
  }

  /** Writes what is still unwritten, as the gateway stops. */
  flush = () => this.save(1);

  /** Another gateway serves, so our state will go out of date. The file stays if that gateway is the one writing it. */
  yieldTo(holder: string): void {
    this.latest = this.written = undefined;
    const { value } = this.file.read();
    if (value && value.holder !== holder) this.attempt(() => this.file.remove());
  }

  private save(maxLagMs: number): void {
    const { latest, written } = this;
    if (!latest) return;
    const content = JSON.stringify([latest.holder, latest.listeners]);
    if (content === written?.content && Date.parse(latest.confirmedAt) - Date.parse(written.confirmedAt) < maxLagMs)
      return;
    const write = () => this.file.write(latest, (damage) => this.place.warn(`The file is written anew. ${damage}`));
    if (this.attempt(write)) this.written = { content, confirmedAt: latest.confirmedAt };
  }
}
