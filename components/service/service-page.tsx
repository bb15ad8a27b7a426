"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import type { FindingView, ServiceReport } from "@/core/api/types";
import { servicePath } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import type { ServiceName } from "@/core/objects/meta";
import { worstConsumer } from "@/core/report/worst-consumer";
import { ChangeDialog } from "../change/change-dialog";
import { ContextChooser } from "../clusters/context-chooser";
import { ApiError, failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useService } from "../data/queries";
import { useUrlState } from "../data/use-url-state";
import { FlowGraph } from "../flow-graph/flow-graph";
import { useT } from "../language/use-t";
import { SyncDialog } from "../sync/sync-dialog";
import { optInWords } from "../sync/wording";
import { TrafficButton } from "../traffic/traffic-button";
import { useOpenTrafficTest } from "../traffic/traffic-provider";
import { Button, LinkButton } from "../ui/button";
import { EmptyState, Loading } from "../ui/empty-state";
import { Guarded } from "../ui/guarded";
import { useConfirm } from "../ui/toast";
import type { ServiceActions, Task } from "./actions";
import { DetailsTabs } from "./details-tabs";
import { GatewayPanel } from "./gateway-panel";
import { HopsPanel } from "./hops-panel";
import { OpenedObject } from "./object-drawer";
import { ServiceHeader } from "./service-header";
import { PastTimeline } from "./timeline";
import { UnknownChoices } from "./unknown-choices";
import { useDenied } from "./use-denied";
import { Verdict } from "./verdict";

interface Props {
  id: ServiceName & { kind?: ServiceKind };
  initial?: Worded<ServiceReport>;
  actions: ServiceActions;
}

/** The dialog of a change stands outside the page, which gives way to a notice as soon as its service is deleted. */
export function ServicePage(props: Props) {
  const t = useT();
  const [task, setTask] = useState<Task>();
  const router = useRouter();
  const confirm = useConfirm();
  const { id, actions } = props;
  const afterChange = ({ title, request }: Extract<Task, { type: "change" }>, renamedTo?: string) => {
    setTask(undefined);
    const service = serviceTopic(id);
    confirm(
      request.type === "delete"
        ? t("The control plane has accepted the deletion of {service}.", { service })
        : t("Applied to {service}: {repair}.", { service, repair: title }),
    );
    if (renamedTo) router.push(servicePath({ namespace: id.namespace, name: renamedTo }));
    else if (request.type === "delete") router.push("/");
  };
  return (
    <>
      <Content {...props} task={task} setTask={setTask} />
      {task?.type === "change" && (
        <ChangeDialog
          title={task.title}
          request={task.request}
          actions={actions}
          onDone={(renamedTo) => afterChange(task, renamedTo)}
          onClose={() => setTask(undefined)}
        />
      )}
    </>
  );
}

function Content({
  id,
  initial,
  actions,
  task,
  setTask,
}: Props & { task?: Task; setTask(task: Task | undefined): void }) {
  const t = useT();
  const { status } = useLive();
  const { data: service, error } = useService(id, initial);
  const denied = useDenied(service);
  const testTraffic = useOpenTrafficTest();
  const [asked, choose] = useUrlState("consumer");

  if (!service || (error instanceof ApiError && (error.status === 404 || error.status === 403))) {
    if (!error || status.loading)
      return <Loading>{t("Reading {namespace}/{name}", { namespace: id.namespace, name: id.name })}</Loading>;
    const { message, nextStep } = status.problem
      ? {
          message: t("This service cannot be shown"),
          nextStep: t("It appears as soon as the control plane can be read."),
        }
      : failureIn(error);
    return (
      <>
        <EmptyState title={t.of(message)} action={<LinkButton href="/">{t("All services")}</LinkButton>}>
          {t.of(nextStep)}
        </EmptyState>
        <PastTimeline id={id} />
      </>
    );
  }

  const consumer = service.consumers.find(({ cluster }) => cluster === asked) ?? worstConsumer(service.consumers);
  const canSync = !status.readOnly && (!lookOf(service).isInactive || service.syncing);
  const actionFor = ({ code, cluster, consumers, repair, syncCanCure }: Worded<FindingView>) => {
    if (code === "traffic-test-failed")
      return (
        <TrafficButton primary label={t("Test again…")} onClick={() => testTraffic([{ ...service, consumers }])} />
      );
    if (code === "cluster-unreadable" && cluster) return <ContextChooser cluster={cluster} />;
    const request = {
      type: "repair",
      id: { kind: service.kind, namespace: id.namespace, name: id.name },
      code,
      cluster,
    } as const;
    const syncLabel =
      code === "load-balancer-unserved" ? t("Serve it with Fairlead's gateway") : t("Preview a fix by Sync");
    if (repair && !status.readOnly)
      return (
        <Guarded denied={denied.edit} label={`${repair}…`}>
          <Button
            primary
            className="h-auto min-h-9 whitespace-normal!"
            onClick={() => setTask({ type: "change", title: repair, request })}
          >
            {repair}…
          </Button>
        </Guarded>
      );
    return (
      canSync &&
      !service.syncing &&
      syncCanCure && (
        <Guarded denied={denied.sync} label={syncLabel}>
          <Button primary onClick={() => setTask({ type: "sync" })}>
            {syncLabel}
          </Button>
        </Guarded>
      )
    );
  };
  return (
    <>
      <ServiceHeader service={service} canSync={canSync} onTask={setTask} />
      <Verdict service={service} />
      <UnknownChoices service={service} shown={consumer?.cluster} />
      <OpenedObject service={service} />
      <div className="grid grid-cols-1 items-start gap-3.5 xl:grid-cols-[minmax(0,1fr)_27rem] xl:grid-rows-[auto_1fr]">
        <FlowGraph service={service} chosen={consumer?.cluster} onChoose={choose} />
        <div className="flex min-w-0 flex-col gap-3.5 xl:row-span-2">
          {service.gateway && service.gateway.listeners.length > 0 && (
            <GatewayPanel listeners={service.gateway.listeners} />
          )}
          <HopsPanel service={service} consumer={consumer} actionFor={actionFor} />
        </div>
        <DetailsTabs service={service} chosen={consumer?.cluster} />
      </div>
      {task && task.type !== "change" && (
        <SyncDialog
          service={{ kind: service.kind, namespace: id.namespace, name: id.name }}
          words={optInWords(lookOf(service))}
          stopping={task.type === "stop"}
          actions={actions}
          onClose={() => setTask(undefined)}
        />
      )}
    </>
  );
}
