import clsx from "clsx";
import type { EndpointView, Presence, ServiceReport, State } from "@/core/api/types";
import { msg, type Text, type Worded } from "@/core/language/text";
import { commaSeparated, listed } from "@/core/language/words";
import { useT } from "../language/use-t";
import { EmptyState } from "../ui/empty-state";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { TEXT } from "../ui/tone";

const MAX_CONSUMER_COLUMNS = 6;

const PRESENCE: Record<Presence, [State, Text]> = {
  present: ["passed", msg("present")],
  local: ["passed", msg("local")],
  missing: ["failed", msg("missing")],
  unusable: ["failed", msg("unusable")],
  stale: ["failed", msg("dead, still in use")],
  absent: ["waiting", msg("not in use")],
  unknown: ["unknown", msg("unknown")],
};

const presenceIn = ({ exceptions }: EndpointView, consumer: string) =>
  (Object.hasOwn(exceptions, consumer) && exceptions[consumer]) || "present";

function PresenceCell({ endpoint, presence, place }: { endpoint: EndpointView; presence: Presence; place: string }) {
  const t = useT();
  const [state, word] = PRESENCE[presence];
  const answers = endpoint.condition === "ready" || endpoint.serving;
  const shown = state !== "passed" ? state : !endpoint.verified ? "unknown" : answers ? state : "waiting";
  return (
    <Cell label={place} className="max-md:flex">
      <span className={clsx("flex items-center gap-1 whitespace-nowrap", TEXT[shown])}>
        <Sign state={shown} silent className="size-3" />
        {t.of(word)}
      </span>
    </Cell>
  );
}

const CONDITIONS = { "not-ready": msg("not ready"), terminating: msg("terminating"), gone: msg("gone") };

const remarks = ({ condition, verified, managedBy }: EndpointView) =>
  commaSeparated(
    [
      condition !== "ready" && CONDITIONS[condition],
      !verified && msg("unverified"),
      managedBy && msg("managed by {manager}", { manager: managedBy }),
    ].flatMap((remark) => remark || []),
  );

export function EndpointsTable({
  service: { endpoints, consumers, providers, serves },
  chosen,
}: {
  service: Worded<ServiceReport>;
  chosen?: string;
}) {
  const t = useT();
  const unserved = providers.filter(({ hasService }) => hasService === false).map(({ cluster }) => cluster);
  if (endpoints.length === 0)
    return (
      <EmptyState title={t("No endpoints are known")}>
        {unserved.length > 0 &&
          t(
            "Pods have endpoints only in clusters that have the Service, and {clusters} {count, plural, =1 {lacks} other {lack}} it.",
            {
              clusters: listed(unserved),
              count: unserved.length,
            },
          )}
      </EmptyState>
    );
  const urgency = ({ cluster, state }: (typeof consumers)[number]) =>
    cluster === chosen ? 0 : state === "passed" ? 2 : 1;
  const columns = (
    consumers.length > MAX_CONSUMER_COLUMNS
      ? [...consumers].sort((a, b) => urgency(a) - urgency(b)).slice(0, MAX_CONSUMER_COLUMNS)
      : consumers
  ).map(({ cluster }) => cluster);
  return (
    <Table
      stacks
      label={t("Endpoints")}
      columns={[t("Address"), "Pod", t("From"), ...(serves ? [t("Control plane")] : []), ...columns]}
      rows={endpoints}
    >
      {(endpoint) => (
        <tr key={`${endpoint.provider} ${endpoint.address} ${endpoint.condition}`} className="text-[13px]">
          <Cell className="font-mono text-xs max-md:font-semibold">{endpoint.address}</Cell>
          <Cell className="max-md:flex-1 max-md:basis-1/2 max-md:wrap-anywhere">
            {endpoint.pod ?? endpoint.hostname} <span className="text-xs text-muted">{t.of(remarks(endpoint))}</span>
            {endpoint.dnsName && <code className="block text-xs text-muted">{endpoint.dnsName}</code>}
          </Cell>
          <Cell label={t("From")} className="max-md:w-full md:whitespace-nowrap">
            {endpoint.provider}
          </Cell>
          {endpoint.onControlPlane && (
            <PresenceCell endpoint={endpoint} presence={endpoint.onControlPlane} place={t("Control plane")} />
          )}
          {columns.map((consumer) => (
            <PresenceCell
              key={consumer}
              endpoint={endpoint}
              presence={presenceIn(endpoint, consumer)}
              place={consumer}
            />
          ))}
        </tr>
      )}
    </Table>
  );
}
