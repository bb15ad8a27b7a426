import clsx from "clsx";
import type { ReactNode } from "react";
import type { ConsumerView, FindingView, HopView, ServiceReport } from "@/core/api/types";
import { affects, isCause } from "@/core/findings/finding";
import { msg, type Text, type Worded } from "@/core/language/text";
import { listed, sentences } from "@/core/language/words";
import { HOP_TITLES } from "@/core/report/hops";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { TimeAgo } from "../ui/time";
import { FindingCard, findingKey } from "./finding-card";
import { FindingOnset } from "./finding-onset";
import { NetworkHop } from "./network-hop";

interface Props {
  service: Worded<ServiceReport>;
  consumer?: Worded<ConsumerView>;
  actionFor(finding: Worded<FindingView>): ReactNode;
}

function consumerHeading({ cluster, state, live, missing }: Worded<ConsumerView>): Text {
  if (state === "failed" && (live === 0 || missing)) return msg("Why does {cluster} lack endpoints?", { cluster });
  return state === "failed" || state === "warning"
    ? msg("What is wrong for {cluster}?", { cluster })
    : msg("How endpoints reach {cluster}", { cluster });
}

function serviceHeading({ health, serves }: Worded<ServiceReport>, hasFault: boolean): Text {
  if (health === "healthy") return serves ? msg("Its endpoints are collected") : msg("Nothing is wrong");
  return hasFault ? msg("What is wrong?") : msg("Nothing is known yet");
}

function Hop({
  hop: { hop, state, detail, byFairlead, warned },
  children,
}: {
  hop: Worded<HopView>;
  children: ReactNode;
}) {
  const t = useT();
  return (
    <li className="flex gap-2.5" aria-label={t.of(HOP_TITLES[hop])}>
      <Sign state={warned && state !== "failed" ? "warning" : state} className="mt-0.75" />
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <div>
          <p className={clsx("flex items-center gap-2", state === "failed" && "font-semibold")}>
            {t.of(HOP_TITLES[hop])}
            {byFairlead && <Badge>{t("by Fairlead")}</Badge>}
          </p>
          {detail && <p className="text-xs text-muted">{detail}</p>}
        </div>
        {children}
      </div>
    </li>
  );
}

export function HopsPanel({ service, consumer, actionFor }: Props) {
  const t = useT();
  // A cause that no consumer feels, such as an orphan in another cluster, would otherwise be shown for none.
  const isShown = (finding: Worded<FindingView>) =>
    !consumer ||
    affects(finding, consumer.cluster) ||
    !service.consumers.some(({ cluster }) => affects(finding, cluster));
  // A finding that is still converging would make the panel jump, so it is listed only under Findings.
  const causes = service.findings.filter((finding) => finding.rootCause && !finding.converging && isShown(finding));
  // The report has sorted the findings, with the most harmful first.
  const faults = causes.filter(isCause);
  const notes = causes.filter((finding) => !isCause(finding));
  if (!consumer && causes.length === 0 && service.gateway?.listeners.length) return null;
  const cards = (findings: Worded<FindingView>[]) =>
    findings.map((finding, index) => (
      <FindingCard key={findingKey(finding)} finding={finding} action={actionFor(finding)} brief={index > 0}>
        <FindingOnset service={service} finding={finding} />
      </FindingCard>
    ));
  return (
    <Card aria-label={t("Diagnosis")} className="flex flex-col gap-4 p-4.5">
      <div>
        <h2 className="text-base font-semibold wrap-anywhere">
          {t.of(consumer ? consumerHeading(consumer) : serviceHeading(service, faults.length > 0))}
        </h2>
        {service.serves && (
          <p className="mt-0.5 text-[13px] text-muted">
            {t("It needs no import. Fairlead cannot see whether the ingress or load balancer itself answers.")}
          </p>
        )}
        {consumer && (
          <p className="mt-0.5 text-[13px] text-muted wrap-anywhere">
            <Prose
              text={t.of(
                sentences(
                  t("Clients call `{dnsName}`.", { dnsName: consumer.dnsName }),
                  consumer.deliveredBy.length > 0 &&
                    t("Delivered by {deliverers}.", { deliverers: listed(consumer.deliveredBy) }),
                ),
              )}
            />
            {consumer.lastSyncedAt && (
              <>
                {" "}
                <TimeAgo time={consumer.lastSyncedAt} wording={(age) => t("Last synced {age}", { age })} />
              </>
            )}
          </p>
        )}
      </div>
      {cards(faults)}
      {consumer ? (
        <ol className="flex flex-col gap-3.5">
          {consumer.hops.map((hop) => (
            <Hop key={hop.hop} hop={hop}>
              {cards(notes.filter((finding) => finding.hop === hop.hop))}
              {hop.hop === "network" && <NetworkHop service={service} consumer={consumer} />}
            </Hop>
          ))}
        </ol>
      ) : (
        cards(notes)
      )}
    </Card>
  );
}
