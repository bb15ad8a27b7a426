import { clsx } from "clsx";
import { sum } from "es-toolkit";
import type { ServiceReport } from "@/core/api/types";
import { msg, type Worded } from "@/core/language/text";
import { backendState } from "../flow-graph/edge-label";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { Sign } from "../ui/sign";

type Listener = NonNullable<Worded<ServiceReport>["gateway"]>["listeners"][number];

const KIND_LABELS = { "node-port": "NodePort", "load-balancer": msg("Load balancer"), pod: "Pod" };

function Port({ listener: { address, name, clusters } }: { listener: Listener }) {
  const t = useT();
  const ready = sum(clusters.filter(({ up }) => up > 0).map(({ endpoints }) => endpoints));
  return (
    <section aria-label={address} className="flex flex-col gap-2">
      {name && <h3 className="text-[13px] text-muted">{t("Port {name}", { name })}</h3>}
      <CodeBlock code={address} label={t("Copy the address")} />
      <ul className="flex flex-col gap-2">
        {clusters.map((each) => (
          <li key={each.cluster} className="flex gap-2.5 wrap-anywhere">
            <Sign state={backendState(each)} className="mt-0.75" />
            <div className="min-w-0 flex-1">
              <p className={clsx("flex flex-wrap justify-between gap-x-3", each.up === 0 && "text-muted")}>
                <span className="font-medium">{each.cluster}</span>
                <span className="tabular-nums">
                  {t("{percent}% of connections", {
                    percent: each.up > 0 && ready > 0 ? Math.round((100 * each.endpoints) / ready) : 0,
                  })}
                </span>
              </p>
              <p className="text-xs text-muted">
                {t.of(KIND_LABELS[each.kind])} · {t("{up} of {total} up", { up: each.up, total: each.total })} ·{" "}
                <code>{each.addresses.join(" ")}</code>
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The addresses to call, and the health of what is behind each. */
export function GatewayPanel({ listeners }: { listeners: Listener[] }) {
  const t = useT();
  return (
    <Card aria-label={t("Gateway")} className="flex flex-col gap-4 p-4.5">
      <h2 className="text-base font-semibold">{t("Call it at")}</h2>
      {listeners.map((listener) => (
        <Port key={listener.port} listener={listener} />
      ))}
    </Card>
  );
}
