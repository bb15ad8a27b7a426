import clsx from "clsx";
import type { EndpointView, Presence, ServiceReport, State } from "@/core/report/types";
import { EmptyState } from "../ui/empty-state";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { TEXT } from "../ui/tone";

const MAX_CONSUMER_COLUMNS = 6;

const PRESENCE: Record<Presence, [State, string]> = {
  present: ["passed", "present"],
  local: ["passed", "local"],
  missing: ["failed", "missing"],
  unusable: ["failed", "unusable"],
  stale: ["failed", "still in use"],
  absent: ["waiting", "absent"],
  unknown: ["unknown", "unknown"],
};

function PresenceCell({ endpoint, consumer }: { endpoint: EndpointView; consumer: string }) {
  const presence = Object.hasOwn(endpoint.exceptions, consumer) ? endpoint.exceptions[consumer] : undefined;
  const [state, word] = PRESENCE[presence ?? "present"];
  const shown = state === "passed" && endpoint.condition !== "ready" ? "waiting" : state;
  return (
    <Cell>
      <span className={clsx("flex items-center gap-1 whitespace-nowrap", TEXT[shown])}>
        <Sign state={shown} silent className="size-3" />
        {word}
      </span>
    </Cell>
  );
}

const remarks = ({ condition, verified, managedBy }: EndpointView) =>
  [
    condition !== "ready" && condition.replace("-", " "),
    !verified && "unverified",
    managedBy && `managed by ${managedBy}`,
  ]
    .filter(Boolean)
    .join(", ");

export function EndpointsTable({
  service: { endpoints, consumers },
  chosen,
}: {
  service: ServiceReport;
  chosen?: string;
}) {
  if (endpoints.length === 0) return <EmptyState title="No endpoints are known" />;
  const urgency = ({ cluster, state }: (typeof consumers)[number]) =>
    cluster === chosen ? 0 : state === "passed" ? 2 : 1;
  const columns = (
    consumers.length > MAX_CONSUMER_COLUMNS
      ? [...consumers].sort((a, b) => urgency(a) - urgency(b)).slice(0, MAX_CONSUMER_COLUMNS)
      : consumers
  ).map(({ cluster }) => cluster);
  return (
    <Table label="Endpoints" columns={["Address", "Pod", "From", ...columns]} rows={endpoints}>
      {(endpoint) => (
        <tr key={`${endpoint.provider} ${endpoint.address} ${endpoint.condition}`} className="text-[13px]">
          <Cell className="font-mono text-xs">{endpoint.address}</Cell>
          <Cell>
            {endpoint.pod ?? endpoint.hostname} <span className="text-xs text-muted">{remarks(endpoint)}</span>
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
