import clsx from "clsx";
import { Effects, Operations } from "../change/operations";
import type { ChangeState } from "../change/use-change";
import { FlowGraph } from "../flow-graph/flow-graph";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { saveFile } from "../ui/download";
import { EmptyState } from "../ui/empty-state";

/** What the form would lead to: the graph, and the YAML or the diff. */
export function Outcome({
  change: { review, checking },
  name,
  lack,
}: {
  change: ChangeState;
  name: string;
  lack?: string;
}) {
  const t = useT();
  if (!review)
    return (
      <Card>
        <EmptyState title={lack ?? t("Checking")}>
          {t("The graph and the YAML appear here once the form is complete.")}
        </EmptyState>
      </Card>
    );
  const { outcome, yaml, operations } = review;
  const shown = yaml ? operations.filter(({ verb }) => verb !== "create") : operations;
  return (
    <div
      aria-busy={checking}
      // The graph stays in view while the user scrolls down to the consumers, and the YAML scrolls under it.
      className={clsx(
        "flex min-w-0 flex-col gap-3.5 motion-safe:transition-opacity xl:sticky xl:top-3.5 xl:max-h-[calc(100vh-1.75rem)]",
        checking && "opacity-90",
      )}
    >
      {outcome && <FlowGraph service={outcome} />}
      <Card
        aria-label={yaml ? "YAML" : t("Diff")}
        tabIndex={0}
        className={clsx("flex flex-col gap-3 p-4.5 *:shrink-0 xl:overflow-y-auto", outcome && "xl:min-h-40")}
      >
        <div className="flex items-center justify-between gap-2">
          <h2 className="text-base font-semibold">
            {yaml
              ? t("What will be created")
              : operations.length > 0
                ? t("What will change")
                : t("Nothing will be written")}
          </h2>
          {yaml && <Button onClick={() => saveFile(`${name}.yaml`, new Blob([yaml]))}>{t("Download")}</Button>}
        </div>
        <Effects {...review} />
        {yaml && <CodeBlock code={yaml} label={t("Copy the YAML")} />}
        {shown.length > 0 && <Operations operations={shown} />}
      </Card>
    </div>
  );
}
