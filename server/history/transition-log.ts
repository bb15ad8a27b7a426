import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { isCause } from "@/core/findings/finding";
import type { Health } from "@/core/findings/standing";
import { serviceTopic } from "@/core/fleet/topics";
import type { Episode } from "@/core/history/episode";
import { Episodes } from "@/core/history/episodes";
import type { Look } from "@/core/history/look";
import { formatSpan } from "@/core/history/period";
import { effectOf } from "@/core/report/effect";
import { isoTime } from "@/core/util/time";
import { emit, stamped } from "../log";

const say = (level: "info" | "warn", message: string, fields: object) =>
  emit(level, message, fields, [stamped(message)]);

const fieldsOf = ({ key, code, severity, cluster, peak, beganAt }: Episode) => ({
  ...{ key, code, severity, cluster },
  services: peak,
  since: isoTime(beganAt),
});

/** One log line for each change of health, and for each problem that opens or closes. It needs no history file. */
export class TransitionLog {
  private readonly healths = new Map<string, Health>();
  private readonly episodes = new Episodes();

  see(service: string, diagnosis: Diagnosis | undefined): void {
    const from = this.healths.get(service);
    if (!diagnosis) return void this.healths.delete(service);
    const { health: to, flow, findings } = diagnosis;
    this.healths.set(service, to);
    if (!from || from === to) return;
    const codes = [...new Set(findings.filter(isCause).map(({ code }) => code))];
    const message = `${serviceTopic(flow.id)} went from ${from} to ${to}.${to === "healthy" ? "" : ` ${effectOf(diagnosis)}`}`;
    say(to === "healthy" ? "info" : "warn", message, { event: "health", ...flow.id, from, to, codes });
  }

  observe(look: Look): void {
    const { opened, closed } = this.episodes.observe(look);
    for (const episode of opened) {
      const { title, effect, cause } = episode.words ?? {};
      say("warn", `Problem opened [${episode.key}]: ${title}. ${effect}`, {
        event: "problem-opened",
        ...fieldsOf(episode),
        cause: String(cause),
      });
    }
    for (const episode of closed) {
      const { key, words, beganAt, endedAt = beganAt, ending } = episode;
      say("info", `Problem closed [${key}] as ${ending} after ${formatSpan(endedAt - beganAt)}: ${words?.title}.`, {
        event: "problem-closed",
        ...fieldsOf(episode),
        ending,
        until: isoTime(endedAt),
        seconds: Math.round((endedAt - beganAt) / 1000),
      });
    }
  }
}
