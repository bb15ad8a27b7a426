import type { ObjectView, ServiceReport } from "@/core/report/types";
import { failureIn } from "../data/api";
import { useObjectYaml } from "../data/queries";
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
  const { data: yaml, error } = useObjectYaml(service, key);
  return (
    <Dialog
      drawer
      title={`${kind} ${name}`}
      description={`${role}, in ${cluster}`}
      footer={<Button onClick={onClose}>Close</Button>}
      onClose={onClose}
    >
      <CodeBlock code={command} />
      {error ? (
        <FailureNotice failure={failureIn(error)} />
      ) : yaml ? (
        <CodeBlock code={yaml} label="Copy the YAML" />
      ) : (
        <Loading>Reading it</Loading>
      )}
    </Dialog>
  );
}
