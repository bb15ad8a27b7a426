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

function PresenceCell({ endpoint, consumer }: { endpoint: EndpointView; consumer: string }) {
  const t = useT();
  const presence = Object.hasOwn(endpoint.exceptions, consumer) ? endpoint.exceptions[consumer] : undefined;
  const [state, word] = PRESENCE[presence ?? "present"];
  const answers = endpoint.condition === "ready" || endpoint.serving;
  const shown = state !== "passed" ? state : !endpoint.verified ? "unknown" : answers ? state : "waiting";
  return (
    <Cell>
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
  service: { endpoints, consumers, providers },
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
    <Table label={t("Endpoints")} columns={[t("Address"), "Pod", t("From"), ...columns]} rows={endpoints}>
      {(endpoint) => (
        <tr key={`${endpoint.provider} ${endpoint.address} ${endpoint.condition}`} className="text-[13px]">
          <Cell className="font-mono text-xs">{endpoint.address}</Cell>
          <Cell>
            {endpoint.pod ?? endpoint.hostname} <span className="text-xs text-muted">{t.of(remarks(endpoint))}</span>
            {endpoint.dnsName && <code className="block text-xs text-muted">{endpoint.dnsName}</code>}
          </Cell>
          <Cell className="whitespace-nowrap">{endpoint.provider}</Cell>
          {columns.map((consumer) => (
            <PresenceCell key={consumer} endpoint={endpoint} consumer={consumer} />
          ))}
        </tr>
      )}
    </Table>
  );
}
