import type { ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { failureIn } from "../data/api";
import { useObjects } from "../data/queries";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { CodeBlock, CopyButton } from "../ui/code-block";
import { EmptyState, Loading } from "../ui/empty-state";
import { Cell, Table } from "../ui/table";

export function ObjectsTable({ service }: { service: Worded<ServiceReport> }) {
  const t = useT();
  const { unread } = service;
  const { data: objects, error } = useObjects(service);
  const [, open] = useUrlState("object");
  if (!objects)
    return error ? <EmptyState title={t.of(failureIn(error).message)} /> : <Loading>{t("Reading it")}</Loading>;
  return (
    <>
      {unread.map(({ cluster, kinds, reason, command }) => (
        <div key={cluster} className="flex flex-col gap-2 border-b border-line p-4 text-[13px]">
          <p>
            <span className="font-semibold">
              {t("Not read in {cluster}: {kinds}.", { cluster, kinds: kinds.join(", ") })}
            </span>{" "}
            {reason}
          </p>
          <CodeBlock code={command} />
        </div>
      ))}
      <Table
        stacks
        label={t("Objects")}
        columns={[t("Cluster"), t("Object"), t("Role", { meaning: "what an object is for" }), "kubectl"]}
        rows={objects}
      >
        {({ key, cluster, kind, name, role, note, command }) => (
          <tr key={key} className="text-[13px]">
            <Cell className="max-md:w-full max-md:font-medium md:whitespace-nowrap">{cluster}</Cell>
            <Cell className="wrap-anywhere max-md:w-full">
              <button type="button" onClick={() => open(key)} className="min-h-6 text-left hover:underline">
                <span className="text-muted">{kind}</span> <span className="text-link">{name}</span>
              </button>
            </Cell>
            <Cell className="wrap-anywhere max-md:flex-1">
              {role} <span className="text-xs text-muted">{note}</span>
            </Cell>
            <Cell className="py-1 md:w-px">
              <CopyButton
                text={command}
                label={t("Copy the command for {kind} {name}", { kind, name })}
                className="text-muted hover:bg-well"
              />
            </Cell>
          </tr>
        )}
      </Table>
    </>
  );
}
