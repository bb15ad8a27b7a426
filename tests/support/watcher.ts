import { follow } from "@/core/diagnosis/follow";
import { HUB } from "@/core/fleet/reader";
import { inLanguage } from "@/core/language/text";
import { report } from "@/core/report/report";
import { NOW } from "./scene";
import { Timeline } from "./timeline";

export const GRACE_MS = 20_000;

/** Diagnoses a scene over time, as the server does a fleet: after each change, and whenever a timer is due. */
export class Watcher {
  now = NOW;
  history = new Timeline();
  /** Every diagnosis that was ever shown. */
  all = [];
  lostAt = new Map();

  constructor(scene, why = "unreachable") {
    Object.assign(this, { scene, why });
    this.change(() => {});
  }

  get shown() {
    return this.followed.shown;
  }

  report = () => inLanguage(report(this.shown));

  /** The timeline after its first entries, oldest first, each with its second. */
  timeline = () =>
    inLanguage(this.history.moments)
      .filter(({ at }) => at > NOW)
      .sort((a, b) => a.at - b.at)
      .map(({ at, text }) => `${(at - NOW) / 1000} ${text}`);

  change(edit) {
    edit(this.scene);
    const { hidden } = this.scene;
    const whole = Object.assign(this.scene, { hidden: new Map() }).fleet();
    this.scene.hidden = hidden;
    this.lostAt = new Map([...hidden.keys()].map((cluster) => [cluster, this.lostAt.get(cluster) ?? this.now]));
    // The server keeps what it last read of a cluster that has gone silent.
    if (!hidden.has(HUB)) this.lastHub = whole;
    const { lastHub, lostAt, why } = this;
    const hiddenNow = new Map(hidden);
    this.fleet = {
      controlPlane: whole.controlPlane,
      members: () => whole.members(),
      access: whole.access,
      holders: (kind, topic) => whole.holders(kind, topic),
      read: (cluster, kind, topic) =>
        hiddenNow.get(cluster)?.includes(kind)
          ? {
              unknown: { why, message: "It does not answer.", since: lostAt.get(cluster) },
              lastKnown: cluster === HUB ? lastHub?.read(cluster, kind, topic).items : undefined,
            }
          : whole.read(cluster, kind, topic),
    };
    return this.look();
  }

  wait(ms) {
    const end = this.now + ms;
    while (this.followed.dueAt <= end) {
      this.now = this.followed.dueAt;
      this.look();
    }
    this.now = end;
    return this;
  }

  look() {
    this.followed = follow(this.fleet, this.scene.serviceId(), this.now, GRACE_MS, this.followed);
    if (this.shown !== this.all.at(-1)) this.all.push(this.shown);
    this.history.see(this.shown, this.now);
    return this;
  }

  /** The healths that were shown, without repeats. */
  healths = () => this.all.map(({ health }) => health).filter((health, index, all) => health !== all[index - 1]);
}

/** A watcher that has run for a second, so that the test's changes are not among the timeline's first entries. */
export const watch = (scene) => new Watcher(scene).wait(1000);
