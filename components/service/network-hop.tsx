import type { ConsumerView, ServiceReport, TrafficResult } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { useT } from "../language/use-t";
import { Notes } from "../traffic/notes";
import { TrafficButton } from "../traffic/traffic-button";
import { useOpenTrafficTest } from "../traffic/traffic-provider";
import { TriedList } from "../traffic/tried-list";
import { CodeBlock } from "../ui/code-block";
import { TimeAgo } from "../ui/time";

function LastTest({ test: { at, by, state, checks, notes } }: { test: Worded<TrafficResult> }) {
  const t = useT();
  return (
    <details open={state === "failed"} className="text-[13px]">
      <summary className="text-link">
        <TimeAgo time={at} wording={(age) => t("Tested {age} by {user}", { age, user: by })} />
      </summary>
      <div className="flex flex-col gap-1">
        <TriedList checks={checks} />
        <Notes notes={notes} />
      </div>
    </details>
  );
}

function ByHand({ network: { onlySuspect, notes, command } }: Pick<Worded<ConsumerView>, "network">) {
  const t = useT();
  if (!command) return null;
  return (
    <details open={onlySuspect} className="text-[13px]">
      <summary className="text-link">{t("Test it by hand")}</summary>
      <div className="mt-2 flex flex-col gap-2">
        <p>
          {t.of(
            sentences(
              onlySuspect && t("Every step above passes, so if calls fail, the pod network is what is left."),
              ...notes,
            ),
          )}
        </p>
        <p className="text-muted">{t("This tries the name, the cluster IP and one remote Pod in turn:")}</p>
        <CodeBlock code={command} />
      </div>
    </details>
  );
}

/** What stands under the last hop: the last traffic test, and the ways to make one. */
export function NetworkHop({ service, consumer }: { service: Worded<ServiceReport>; consumer: Worded<ConsumerView> }) {
  const t = useT();
  const open = useOpenTrafficTest();
  const { cluster, network } = consumer;
  return (
    <>
      {network.test && <LastTest test={network.test} />}
      <div className="flex empty:hidden">
        <TrafficButton
          label={t("Test from {cluster}…", { cluster })}
          onClick={() => open([{ ...service, consumers: [cluster] }])}
        />
      </div>
      <ByHand network={network} />
    </>
  );
}
