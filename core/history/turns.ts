import type { ClusterView, KarmadaPart, State } from "../api/types";
import { HUB, latest } from "../fleet/reader";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { msg, type Text } from "../language/text";
import { conditionOf, createdAt, named, timeOf } from "../objects/meta";
import { memberKey } from "../problems/cause";
import { PART_NAMES } from "../problems/part-words";
import { isFault } from "../report/cluster-verdict";
import type { Look } from "./look";

type Aspect = "member" | "ready" | "readable" | KarmadaPart["part"];

/** A cluster or a part of Karmada that went, or returned. */
export interface Turn {
  at: number;
  aspect: Aspect;
  cluster?: string;
  /** The key of the problem that it belongs to, if there is one at the time. */
  problem: string;
  state: State;
  text: Text;
}

interface Reading extends Pick<Turn, "aspect" | "cluster"> {
  isUp: boolean;
  /** When it turned so, where an object tells. */
  since?: number;
}

function readingsOfMember({ fleet }: Look, { name: cluster, ready, problem, recordUnread }: ClusterView): Reading[] {
  const record = named(latest(fleet.read(HUB, "Cluster", CLUSTER_TOPIC)), cluster);
  const readings: Reading[] = [{ aspect: "member", cluster, isUp: true, since: createdAt(record) }];
  if (record && !recordUnread && ready !== null)
    readings.push({
      aspect: "ready",
      cluster,
      isUp: ready,
      since: timeOf(conditionOf(record, "Ready")?.lastTransitionTime),
    });
  // Where the cluster proxy is at fault, nothing is known of the member.
  if (!problem || (isFault(problem) && !problem.part))
    readings.push({ aspect: "readable", cluster, isUp: !problem, since: problem?.since });
  return readings;
}

function readingsOf(look: Look): Reading[] {
  const parts = look.karmada
    .filter(({ status }) => status !== "unknown")
    .map(({ part, cluster, status, since }) => ({
      aspect: part,
      cluster,
      isUp: status === "up",
      since: timeOf(since),
    }));
  const members = look.hubProblem ? [] : look.clusters.filter(({ role }) => role === "member");
  return [...parts, ...members.flatMap((member) => readingsOfMember(look, member))];
}

function wordsOf({ aspect, cluster, isUp }: Reading): Text {
  switch (aspect) {
    case "member":
      return isUp ? msg("{cluster} joined the fleet", { cluster }) : msg("{cluster} left the fleet", { cluster });
    case "ready":
      return isUp ? msg("{cluster} turned ready", { cluster }) : msg("{cluster} turned not ready", { cluster });
    case "readable":
      return isUp
        ? msg("{cluster} could be read again", { cluster })
        : msg("{cluster} could no longer be read", { cluster });
    case "feature-gate":
      return isUp
        ? msg("The MultiClusterService feature gate was found on")
        : msg("The MultiClusterService feature gate was found off");
    default:
      return isUp
        ? msg("{part} came back", { part: PART_NAMES[aspect](cluster) })
        : msg("{part} went down", { part: PART_NAMES[aspect](cluster) });
  }
}

/** Whether something is up, and when that was first so. It is stored. */
export type LastTurn = { isUp: boolean; at: number };

/** Follows the members and the parts of Karmada from look to look. What cannot be known makes no turn. */
export class Turns {
  private isFirstEver: boolean;

  /** `last` is by subject, such as `ready member1`, and is kept up to date. */
  constructor(private readonly last: Map<string, LastTurn>) {
    this.isFirstEver = last.size === 0;
  }

  /** `noted` are the subjects whose entry in `last` has changed. */
  observe(look: Look): { turns: Turn[]; noted: string[] } {
    const readings = readingsOf(look);
    const [turns, noted]: [Turn[], string[]] = [[], []];
    for (const reading of [...readings, ...this.departures(look)]) {
      const { aspect, cluster, isUp, since = look.now } = reading;
      const subject = `${aspect} ${cluster ?? ""}`.trim();
      const last = this.last.get(subject);
      if (last?.isUp === isUp) continue;
      const at = Math.min(look.now, Math.max(since, last?.at ?? 0));
      this.last.set(subject, { isUp, at });
      noted.push(subject);
      const isNews = last !== undefined || (aspect === "member" ? !this.isFirstEver : !isUp && since < look.now);
      const state = aspect === "member" ? "waiting" : isUp ? "passed" : "failed";
      const problem = cluster ? memberKey(cluster) : aspect;
      if (isNews) turns.push({ at, aspect, cluster, problem, state, text: wordsOf(reading) });
    }
    this.isFirstEver &&= !readings.some(({ aspect }) => aspect === "member");
    return { turns, noted };
  }

  private departures({ fleet }: Look): Reading[] {
    if (!fleet.read(HUB, "Cluster", CLUSTER_TOPIC).items) return [];
    const members = new Set(fleet.members());
    return [...this.last.keys()].flatMap((subject) => {
      const [aspect, cluster = ""] = subject.split(" ");
      return aspect === "member" && !members.has(cluster) ? { aspect, cluster, isUp: false } : [];
    });
  }
}
