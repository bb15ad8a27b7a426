import { sumBy } from "es-toolkit";
import { worstOf } from "../findings/standing";
import { serviceKey } from "../fleet/service-id";
import { timeOf } from "../objects/meta";
import { UNACCEPTED } from "../problems/cause";
import type { Group } from "../problems/problems";
import type { Touch } from "../problems/touch";
import { sortedUnique } from "../util/collections";
import { endingOf, isOutOfSight } from "./endings";
import type { Ending, Episode, Spell, Unfinished } from "./episode";
import type { Look } from "./look";

/** A problem that is back within this time never ended. One cause often gives way to the next with a short pause. */
const SETTLE_MS = 3000;

interface Followed {
  episode: Episode;
  /** The latest spell of each service that it ever touched. */
  spells: Map<string, Spell>;
  mostBroken: number;
  /** Its words say that the feature gate is off. */
  namesGate?: boolean;
  /** Set for one that an earlier run left open, until it is seen again. */
  lastSeenAt?: number;
  /** Since when it is not among the problems, and the services that it touched until then. */
  gone?: { at: number; spells: Spell[] };
}

/** What one look changed. An episode or a spell replaces the one with the same identity. */
export interface EpisodeUpdates {
  opened: Episode[];
  changed: Episode[];
  closed: Episode[];
  spells: Spell[];
}

const onsetOf = ({ findings }: Touch, now: number) => Math.min(now, ...findings.map(({ onset }) => onset?.at ?? now));

const isOpen = ({ endedAt }: Spell) => endedAt === undefined;

/** Follows the fleet's problems from look to look. */
export class Episodes {
  private readonly followed = new Map<string, Followed>();
  /** The problem that last began to touch each service. */
  private readonly joined = new Map<string, { key: string; at: number }>();
  private isFirstLook = true;

  /** `unfinished` are those that were open at `lastSeenAt`, when an earlier run ended. */
  constructor(unfinished: Unfinished[] = [], lastSeenAt = 0) {
    for (const { episode, spells } of unfinished)
      this.followed.set(episode.key, {
        episode,
        spells: new Map(spells.map((spell) => [spell.service, spell])),
        mostBroken: Infinity,
        lastSeenAt,
      });
  }

  observe(look: Look): EpisodeUpdates {
    const updates: EpisodeUpdates = { opened: [], changed: [], closed: [], spells: [] };
    for (const group of look.groups) this.see(group, look, updates);
    const present = new Set(look.groups.map(({ key }) => key));
    for (const each of this.followed.values()) if (!present.has(each.episode.key)) this.miss(each, look, updates);
    this.isFirstLook &&= isOutOfSight(look);
    return updates;
  }

  private see(group: Group, look: Look, updates: EpisodeUpdates): void {
    const known = this.followed.get(group.key);
    const onset = group.outage?.onset;
    // It ended while nobody looked, and this is another outage of the same thing.
    if (known?.lastSeenAt && onset && !onset.atLeast && onset.at > known.lastSeenAt)
      this.close(known, known.lastSeenAt, "unseen", updates);
    const followed = this.followed.get(group.key) ?? this.open(group, look, updates);
    const touched = new Set(group.touches.map((touch) => this.touch(followed, touch, look.now, updates)));
    if (!isOutOfSight(look)) {
      this.endSpells(followed, followed.lastSeenAt ?? look.now, updates, touched);
      followed.lastSeenAt = undefined;
    }
    followed.gone = undefined;
    this.reword(followed, group, look, updates);
  }

  private open(group: Group, { describe, now }: Look, updates: EpisodeUpdates): Followed {
    const { key, code, severity, cluster, part, since, sinceAtLeast, title, cause, effect } = describe(group);
    const episode: Episode = {
      id: `${now} ${key}`,
      ...{ key, code, severity, cluster, part },
      isOutage: group.outage !== undefined,
      beganAt: Math.min(now, timeOf(since) ?? now),
      atLeast: since ? sinceAtLeast === true : this.isFirstLook,
      peak: group.touches.length,
      words: { title, cause, effect },
    };
    const followed = { episode, spells: new Map(), mostBroken: sumBy(group.touches, ({ breaks }) => Number(breaks)) };
    this.followed.set(key, followed);
    updates.opened.push(episode);
    return followed;
  }

  /** An episode keeps the words of its worst moment, as those of its last would tell of a recovery. */
  private reword(followed: Followed, group: Group, look: Look, updates: EpisodeUpdates): void {
    const { episode } = followed;
    const { outage, touches } = group;
    const broken = sumBy(touches, ({ breaks }) => Number(breaks));
    const namesGate =
      group.key === UNACCEPTED && look.karmada.some(({ part, status }) => part === UNACCEPTED && status === "down");
    const saysLess =
      // A member that cannot be read is the least that can be said of it.
      (outage?.code === "cluster-unreadable" && episode.code !== outage.code) ||
      // A gate that is off looks like a backlog at first, and again once it is switched on.
      (followed.namesGate && !namesGate);
    const isWorse =
      (namesGate && !followed.namesGate) ||
      touches.length > episode.peak ||
      broken > followed.mostBroken ||
      (outage !== undefined && (outage.code !== episode.code || !episode.isOutage)) ||
      (episode.severity !== "error" && (outage?.severity === "error" || touches.some(({ isError }) => isError)));
    if (saysLess || !isWorse) return;
    const { code, severity, cluster, part, since, sinceAtLeast, title, cause, effect } = look.describe(group);
    const beganAt = timeOf(since) ?? Infinity;
    followed.mostBroken = Math.max(followed.mostBroken, broken);
    followed.namesGate = namesGate;
    followed.episode = {
      ...episode,
      ...{ code, cluster, part },
      ...(beganAt < episode.beganAt && { beganAt, atLeast: sinceAtLeast === true }),
      severity: episode.severity === "error" ? "error" : severity,
      isOutage: episode.isOutage || outage !== undefined,
      peak: Math.max(episode.peak, touches.length),
      words: { title, cause, effect },
    };
    updates.changed.push(followed.episode);
  }

  private touch({ episode, spells }: Followed, touch: Touch, now: number, updates: EpisodeUpdates): string {
    const service = serviceKey(touch.diagnosis.flow.id);
    const last = spells.get(service);
    const goesOn = last !== undefined && isOpen(last);
    if (!goesOn) this.joined.set(service, { key: episode.key, at: now });
    // A warning that turns into an error was no error before.
    const going = goesOn && last.isError === touch.isError ? last : undefined;
    const health = worstOf([touch.diagnosis.health, going?.health ?? "healthy"]);
    const unlisted = touch.consumers.map(({ cluster }) => cluster).filter((each) => !going?.consumers.includes(each));
    if (going?.health === health && unlisted.length === 0) return service;
    const notBefore = goesOn ? Math.max(now, last.beganAt + 1) : Math.max(episode.beganAt, (last?.endedAt ?? 0) + 1);
    const spell: Spell = {
      episode: episode.id,
      service,
      beganAt: going?.beganAt ?? Math.max(onsetOf(touch, now), notBefore),
      health,
      isError: touch.isError,
      consumers: sortedUnique([...(going?.consumers ?? []), ...unlisted]),
    };
    if (goesOn && !going) updates.spells.push({ ...last, endedAt: spell.beganAt });
    spells.set(service, spell);
    updates.spells.push(spell);
    return service;
  }

  private endSpells({ spells, episode }: Followed, at: number, updates: EpisodeUpdates, spared?: Set<string>): void {
    for (const spell of spells.values()) {
      if (!isOpen(spell) || spared?.has(spell.service)) continue;
      const ended = { ...spell, endedAt: Math.max(at, spell.beganAt) };
      spells.set(spell.service, ended);
      if (this.joined.get(spell.service)?.key === episode.key) this.joined.delete(spell.service);
      updates.spells.push(ended);
    }
  }

  private miss(followed: Followed, look: Look, updates: EpisodeUpdates): void {
    // Losing sight of a problem does not end it.
    if (isOutOfSight(look, followed.episode)) {
      followed.gone = undefined;
      return;
    }
    followed.gone ??= { at: look.now, spells: [...followed.spells.values()].filter(isOpen) };
    const { episode, gone, lastSeenAt } = followed;
    if (look.now - gone.at < SETTLE_MS) return;
    const heirs = gone.spells.map(({ service }) => this.heirOf(service, gone.at));
    const ending = endingOf(episode, gone.spells, heirs, look);
    if (lastSeenAt)
      this.close(
        followed,
        lastSeenAt,
        ending === "cleared" || ending === "deleted" ? "unseen" : "unconfirmed",
        updates,
      );
    else this.close(followed, gone.at, ending, updates);
  }

  /** The episode that took a service over from one that went at that time. */
  private heirOf(service: string, goneAt: number): Episode | undefined {
    const joined = this.joined.get(service);
    return joined && joined.at >= goneAt ? this.followed.get(joined.key)?.episode : undefined;
  }

  private close(followed: Followed, at: number, ending: Ending, updates: EpisodeUpdates): void {
    const { episode } = followed;
    this.endSpells(followed, at, updates);
    this.followed.delete(episode.key);
    updates.closed.push({ ...episode, endedAt: Math.max(at, episode.beganAt), ending });
  }
}
