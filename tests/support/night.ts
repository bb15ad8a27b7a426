import { join } from "node:path";
import { follow } from "@/core/diagnosis/follow";
import { isCause } from "@/core/findings/finding";
import { HUB } from "@/core/fleet/reader";
import { serviceKey } from "@/core/fleet/service-id";
import { lookAt } from "@/core/history/look";
import { hubObjectKey, sightingOf } from "@/core/history/versions";
import { servicesNamed } from "@/core/mechanisms/discover";
import { clusterViews } from "@/core/report/clusters";
import { Keeper } from "@/server/history/keeper";
import { Recording } from "@/server/history/recording";
import { FULL_SIGHT } from "@/server/history/sight";
import { folderWith } from "./folder";
import { ID, isCopy, NOW, scene } from "./scene";
import { GRACE_MS, Watcher } from "./watcher";

export const DAY_MS = 86_400_000;

export const secondOf = (at) => (at === undefined ? undefined : Math.round((at - NOW) / 1000));

/** Plays a scene with a clock, and records it in a real file as a console would. Its services are those in `names`. */
export class Night {
  objects = { current: new Map() };

  constructor(scene, { names = [ID], ...limits } = {}) {
    const path = join(folderWith(), "history.db");
    Object.assign(this, { names, watcher: new Watcher(scene) });
    this.settings = { path, retentionMs: 30 * DAY_MS, maxBytes: 2 ** 28, ...limits };
    this.start();
  }

  get now() {
    return this.watcher.now;
  }

  start() {
    this.keeper = new Keeper(this.settings);
    this.followed = new Map();
    this.recording = new Recording(this.keeper.begin(this.now, "stopped").past, this.objects, this.now);
    return this.look();
  }

  /** As `kill -9` does: nothing more is written. */
  kill() {
    this.recording = undefined;
    return this;
  }

  change(edit) {
    this.watcher.change(edit);
    return this.look();
  }

  /** Shows it an object as the control plane's apiserver would send it. */
  send(raw) {
    const sighted = sightingOf(raw.kind, raw);
    this.objects.current.set(hubObjectKey(sighted.version), sighted);
    this.recording?.edits.compare(hubObjectKey(sighted.version), this.now);
    return this;
  }

  /** Lets time pass, with a look after each step. */
  wait(seconds, step = 1) {
    for (let waited = 0; waited < seconds; waited += step) {
      this.watcher.now += step * 1000;
      this.look();
    }
    return this;
  }

  look() {
    const { recording, now } = this;
    const fleet = { ...this.watcher.fleet, access: () => ({ route: "direct", kubectlFlags: [] }) };
    if (!recording) return this;
    const before = this.followed;
    const ids = this.names.flatMap((name) => servicesNamed(fleet, name));
    this.followed = new Map(
      ids.map((id) => [serviceKey(id), follow(fleet, id, now, GRACE_MS, before.get(serviceKey(id)))]),
    );
    for (const [service, { shown }] of this.followed) recording.services.see(service, shown, now);
    for (const service of before.keys()) if (!this.followed.has(service)) recording.services.lose(service, now);
    const contact = (cluster) => ({ problem: fleet.read(cluster, "Service", "/").unknown });
    const survey = {
      fleet,
      now,
      diagnoses: [...this.followed.values()].map(({ shown }) => shown),
      clusters: clusterViews(fleet, contact),
      hubProblem: contact(HUB).problem,
    };
    recording.observe(lookAt(survey, { loading: false, covers: () => true }));
    const { fault } = this.keeper.write(recording.pending.splice(0), now);
    if (fault ?? this.keeper.tidy(now).fault) throw new Error(`The history was not written: ${JSON.stringify(fault)}`);
    return this;
  }

  present = () => ({ now: this.now, pending: "stopped" });

  fleet = (query = {}, sight = {}, language = "en") =>
    this.keeper.fleet(query, { ...FULL_SIGHT, ...sight }, this.present(), language).value;

  service(query = {}, sight = {}, name = ID) {
    const service = serviceKey({ ...name, kind: "MultiClusterService" });
    const alarms = this.followed.get(service)?.shown.findings.filter(isCause) ?? [];
    return this.keeper.service({ service, alarms, ...query }, { ...FULL_SIGHT, ...sight }, this.present(), "en").value;
  }

  /** Oldest first, each as its seconds, its title and its summary. */
  story = (query, sight) =>
    this.fleet(query, sight)
      .entries.toReversed()
      .map(({ at, until, title, summary }) =>
        `${secondOf(at)}${until ? `-${secondOf(until)}` : ""} ${title}. ${summary}`.trim(),
      );

  strip = (query, sight) => this.fleet(query, sight).strip.map(({ at, services }) => [secondOf(at), services]);
}

export const oneService = (options) => new Night(scene(), options).wait(60);
export const loseCopies = (base) => base.remove("b", "EndpointSlice", isCopy);
export const mend = (base) => base.carry();
export const lives = ({ samples }) => samples.map(({ at, live }) => [secondOf(at), live.b]);
export const texts = ({ moments }) => moments.map(({ text }) => text);
