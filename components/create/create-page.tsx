"use client";

import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { useRouter } from "next/navigation";
import { stringify } from "yaml";
import { type ServiceName, servicePath } from "@/core/fleet/service-id";
import { type FormOptions, manifestOfForm, type ServiceForm, serviceForm } from "@/core/form/service-form";
import type { Result } from "@/core/util/result";
import { failureIn, unwrap } from "../data/api";
import { useLive } from "../data/live-provider";
import { useFormOptions } from "../data/queries";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { EmptyState, Spinner } from "../ui/empty-state";
import { FIELD } from "../ui/field";
import { FailureNotice } from "../ui/notice";
import { PageHeader } from "../ui/page-header";
import { ClusterPicker } from "./cluster-picker";
import { useDraft } from "./use-draft";

export function CreatePage({
  initial,
  create,
}: {
  initial?: FormOptions;
  create(form: ServiceForm): Promise<Result<ServiceName>>;
}) {
  const router = useRouter();
  const { status } = useLive();
  const { data: { services, clusters } = { services: [], clusters: [] } } = useFormOptions(initial);
  const [form, update] = useDraft();
  const submit = useMutation({
    mutationFn: () => unwrap(create(form)),
    onSuccess: (created) => router.push(servicePath(created)),
  });
  const chosen = services.find(({ namespace, name }) => namespace === form.namespace && name === form.name);
  const lack = serviceForm.safeParse(form).error?.issues[0]?.message;
  const busy = submit.isPending || submit.isSuccess;

  if (status.readOnly || status.problem) {
    return (
      <EmptyState title="Nothing can be created here" action={<LinkButton href="/">All services</LinkButton>}>
        {status.problem ? "The control plane cannot be read." : "This console is read-only."}
      </EmptyState>
    );
  }
  const chooseService = (value: string) => {
    const service = services.find(({ namespace, name }) => `${namespace}/${name}` === value);
    update({ namespace: service?.namespace ?? "", name: service?.name ?? "", providers: service?.placedIn ?? [] });
  };
  return (
    <>
      <PageHeader title="Create a multi-cluster service" />
      <div className="grid items-start gap-3.5 lg:grid-cols-[minmax(0,1fr)_27rem]">
        <Card>
          <form
            className="flex flex-col gap-6 p-5"
            onSubmit={(event) => {
              event.preventDefault();
              if (!busy && !lack) submit.mutate();
            }}
          >
            <div>
              <label htmlFor="service" className="font-semibold">
                Service
              </label>
              <p className="text-[13px] text-muted">
                {services.length > 0 || status.loading
                  ? "A Service on the control plane. The MultiClusterService takes its name, as Karmada requires."
                  : "The control plane has no Service to share. Create one there first."}
              </p>
              <select
                id="service"
                value={chosen ? `${chosen.namespace}/${chosen.name}` : ""}
                onChange={({ target }) => chooseService(target.value)}
                className={clsx(FIELD, "mt-2 w-96 max-w-full")}
              >
                <option value="">Choose a Service</option>
                {services.map(({ namespace, name, shared }) => (
                  <option key={`${namespace}/${name}`} value={`${namespace}/${name}`} disabled={shared}>
                    {namespace}/{name}
                    {shared ? " (shared already)" : ""}
                  </option>
                ))}
              </select>
              {chosen && chosen.ports.length > 0 && (
                <p className="mt-2 text-[13px] text-muted">Every port is shared: {chosen.ports.join(", ")}</p>
              )}
            </div>
            <ClusterPicker
              legend="Providers"
              hint="The clusters whose Pods answer."
              clusters={clusters}
              running={chosen?.placedIn}
              value={form.providers}
              onChange={(providers) => update({ providers })}
            />
            <ClusterPicker
              legend="Consumers"
              hint="The clusters from which it is called."
              clusters={clusters}
              value={form.consumers}
              onChange={(consumers) => update({ consumers })}
            />
            {submit.error && <FailureNotice failure={failureIn(submit.error)} />}
            <div className="flex items-center gap-2">
              <Button type="submit" primary disabled={busy || Boolean(lack)}>
                {busy && <Spinner />}Create
              </Button>
              <LinkButton href="/">Cancel</LinkButton>
              <span className="ml-1 text-[13px] text-muted">{lack}</span>
            </div>
          </form>
        </Card>
        <Card aria-label="YAML" className="flex flex-col gap-3 p-4.5">
          <h2 className="text-base font-semibold">What will be created</h2>
          {form.name && lack && (
            <p className="text-[13px] text-muted">It is not complete: Karmada reads an empty list as every cluster.</p>
          )}
          {/* Kubernetes reads YAML 1.1, in which a bare `no` or `on` is a boolean. */}
          {form.name ? (
            <CodeBlock code={stringify(manifestOfForm(form), { version: "1.1" })} label="Copy the YAML" />
          ) : (
            <p className="text-muted">Choose a Service to see its YAML.</p>
          )}
        </Card>
      </div>
    </>
  );
}
