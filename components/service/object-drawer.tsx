import type { ObjectView, ServiceReport } from "@/core/report/views";
import { failureIn } from "../data/api";
import { useObjectYaml } from "../data/queries";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Dialog } from "../ui/dialog";
import { Loading } from "../ui/empty-state";
import { FailureNotice } from "../ui/notice";

export function ObjectDrawer({
  service,
  object: { key, kind, name, cluster, role, command },
  onClose,
}: {
  service: ServiceReport;
  object: ObjectView;
  onClose(): void;
}) {
  const t = useT();
  const { data: yaml, error } = useObjectYaml(service, key);
  return (
    <Dialog
      drawer
      title={`${kind} ${name}`}
      description={t`${role}, in ${cluster}`}
      footer={<Button onClick={onClose}>{t`Close`}</Button>}
      onClose={onClose}
    >
      <CodeBlock code={command} />
      {error ? (
        <FailureNotice failure={failureIn(error)} />
      ) : yaml ? (
        <CodeBlock code={yaml} label={t`Copy the YAML`} />
      ) : (
        <Loading>{t`Reading it`}</Loading>
      )}
    </Dialog>
  );
}
