import { useState } from "react";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { DEFAULT_KIND } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import type { ProbePreview } from "@/core/traffic/request";
import { failureIn } from "../data/api";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Loading } from "../ui/empty-state";
import { FIELD } from "../ui/field";
import { FailureNotice } from "../ui/notice";
import { OutcomeList } from "./outcome-list";
import { ProbeList } from "./probe-list";
import { type TrafficActions, useTrafficTest } from "./use-traffic-test";

/** A service, with the consumers to tick at first. Without any, all are ticked. */
export type Testable = ServiceId & { consumers?: string[] };

interface Props {
  services: [Testable, ...Testable[]];
  actions: TrafficActions;
  onClose(): void;
}

function ServiceChoice({
  services,
  chosen,
  onChoose,
}: {
  services: Testable[];
  chosen: Testable;
  onChoose(key: string): void;
}) {
  const t = useT();
  return (
    <label className="flex items-center gap-3">
      {t("Service")}
      <select
        className={`${FIELD} min-w-0 grow`}
        value={serviceKey(chosen)}
        onChange={({ target }) => onChoose(target.value)}
      >
        {services.map((each) => (
          <option key={serviceKey(each)} value={serviceKey(each)}>
            {serviceTopic(each)}
            {each.kind !== DEFAULT_KIND && ` (${each.kind})`}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TrafficDialog({ services, actions, onClose }: Props) {
  const t = useT();
  const [choice, setChoice] = useState<{ key?: string; ticked?: string[] }>({});
  const service = services.find((each) => serviceKey(each) === choice.key) ?? services[0];
  const { kind, namespace, name, consumers } = service;
  const test = useTrafficTest(actions, { kind, namespace, name });
  const { probes, started, running, error } = test;
  const ticked = choice.ticked ?? (consumers?.length ? consumers : (probes?.map(({ cluster }) => cluster) ?? []));
  const chosen =
    probes?.filter((probe): probe is Worded<ProbePreview> => !probe.blocked && ticked.includes(probe.cluster)) ?? [];

  function close() {
    if (running) test.cancel();
    onClose();
  }
  const footer = running ? (
    <Button disabled={test.cancelling} onClick={test.cancel}>
      {test.cancelling ? t("Removing the Pods…") : t("Cancel the test")}
    </Button>
  ) : started || error ? (
    <>
      <Button onClick={test.again}>{t("Test again…")}</Button>
      <Button primary onClick={close}>
        {t("Close")}
      </Button>
    </>
  ) : (
    <>
      <Button onClick={close}>{t("Cancel")}</Button>
      <Button primary disabled={chosen.length === 0} onClick={() => test.start(chosen)}>
        {t("Start {count, plural, =0 {the test} one {# Pod} other {# Pods}}", { count: chosen.length })}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t("Test traffic to {service}", { service: serviceTopic(service) })}
      description={t(
        "A short-lived Pod runs in {namespace} in each chosen consumer, as you. It opens TCP connections, sends nothing, and is then removed.",
        { namespace },
      )}
      footer={footer}
      onClose={close}
    >
      {services.length > 1 && !started && (
        <ServiceChoice services={services} chosen={service} onChoose={(key) => setChoice({ key })} />
      )}
      {error && <FailureNotice failure={failureIn(error)} />}
      {started ? (
        <OutcomeList clusters={started} outcomes={test.outcomes} running={running} />
      ) : probes ? (
        <ProbeList probes={probes} ticked={ticked} onTick={(next) => setChoice({ ...choice, ticked: next })} />
      ) : (
        !error && <Loading>{t("Checking your rights in each consumer")}</Loading>
      )}
    </Dialog>
  );
}
