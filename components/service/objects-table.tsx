import type { ServiceReport } from "@/core/report/types";
import { CodeBlock, CopyButton } from "../ui/code-block";
import { Cell, Table } from "../ui/table";

export function ObjectsTable({ service: { objects, unread } }: { service: ServiceReport }) {
  return (
    <>
      {unread.map(({ cluster, kinds, reason, command }) => (
        <div key={cluster} className="flex flex-col gap-2 border-b border-line p-4 text-[13px]">
          <p>
            <span className="font-semibold">
              Not read in {cluster}: {kinds.join(", ")}.
            </span>{" "}
            {reason}
          </p>
          <CodeBlock code={command} />
        </div>
      ))}
      <Table label="Objects" columns={["Cluster", "Object", "Role", "kubectl"]} rows={objects}>
        {({ cluster, kind, namespace, name, role, note, command }) => (
          <tr key={`${cluster} ${kind} ${namespace} ${name}`} className="text-[13px]">
            <Cell className="whitespace-nowrap">{cluster}</Cell>
            <Cell className="wrap-anywhere">
              <span className="text-muted">{kind}</span> {name}
            </Cell>
            <Cell className="wrap-anywhere">
              {role} <span className="text-xs text-muted">{note}</span>
            </Cell>
            <Cell className="w-px py-1">
              <CopyButton
                text={command}
                label={`Copy the command for ${kind} ${name}`}
                className="text-muted hover:bg-well"
              />
            </Cell>
          </tr>
        )}
      </Table>
    </>
  );
}
