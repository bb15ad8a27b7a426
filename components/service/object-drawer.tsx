import type { ObjectView, ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { ApiError, failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useObjects, useObjectYaml } from "../data/queries";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { StaleNotice } from "../shell/stale-notice";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Dialog } from "../ui/dialog";
import { Loading } from "../ui/empty-state";
import { FailureNotice, Notice } from "../ui/notice";
import { ReadAgo } from "../ui/time";
import { UrlNotice } from "../ui/url-notice";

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

function ObjectDrawer({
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

function ListedObject({
  service,
  objectKey,
  onClose,
}: {
  service: Worded<ServiceReport>;
  objectKey: string;
  onClose(): void;
}) {
  const t = useT();
  const { data: objects } = useObjects(service);
  const object = objects?.find(({ key }) => key === objectKey);
  if (object) return <ObjectDrawer service={service} object={object} onClose={onClose} />;
  return (
    objects && (
      <UrlNotice
        parameter="object"
        title={t("{object} is not among the objects seen of this service.", { object: objectKey })}
      />
    )
  );
}

/** The drawer of the object that the URL names. The service's objects are fetched only once there is one. */
export function OpenedObject({ service }: { service: Worded<ServiceReport> }) {
  const [opened, open] = useUrlState("object");
  return opened && <ListedObject service={service} objectKey={opened} onClose={() => open("")} />;
}
