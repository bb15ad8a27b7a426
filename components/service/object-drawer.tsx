import type { ObjectView, ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { ApiError, failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useObjectYaml } from "../data/queries";
import { useT } from "../language/use-t";
import { StaleNotice } from "../shell/stale-notice";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Dialog } from "../ui/dialog";
import { Loading } from "../ui/empty-state";
import { FailureNotice, Notice } from "../ui/notice";
import { ReadAgo } from "../ui/time";

function Yaml({ service, objectKey }: { service: Worded<ServiceReport>; objectKey: string }) {
  const t = useT();
  const { takenAt } = useLive().status;
  const { data, error, stale } = useObjectYaml(service, objectKey);
  if (error instanceof ApiError && error.status === 404)
    return <Notice state="warning" role="alert" title={t.of(error.failure.message)} />;
  if (!data) return error ? <FailureNotice failure={failureIn(error)} /> : <Loading>{t("Reading it")}</Loading>;
  return (
    <>
      {stale && <StaleNotice stale={stale} className="sticky top-0 z-10" />}
      {!stale && !takenAt && (
        <p className="text-[13px] text-muted">
          <ReadAgo at={data.readAt} />
        </p>
      )}
      <CodeBlock code={data.yaml} label={t("Copy the YAML")} />
    </>
  );
}

export function ObjectDrawer({
  service,
  object: { key, kind, name, cluster, role, command },
  onClose,
}: {
  service: Worded<ServiceReport>;
  object: Worded<ObjectView>;
  onClose(): void;
}) {
  const t = useT();
  return (
    <Dialog
      drawer
      title={`${kind} ${name}`}
      description={t("{role}, in {cluster}", { role, cluster })}
      footer={<Button onClick={onClose}>{t("Close")}</Button>}
      onClose={onClose}
    >
      <CodeBlock code={command} />
      <Yaml service={service} objectKey={key} />
    </Dialog>
  );
}
