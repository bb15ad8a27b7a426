import clsx from "clsx";
import type { Topology } from "@/core/api/types";
import { HEALTHS } from "@/core/findings/standing";
import { msg, type Worded } from "@/core/language/text";
import { HEALTH_WORDS } from "@/core/report/health";
import { setUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Choice, CONTROL, controlLook, NameChoice, ServiceFilter } from "../ui/url-controls";
import { useFolding } from "./use-folding";

export const VIEWS = { graph: msg("Graph"), grid: msg("Grid"), table: msg("Table") };
export type ViewName = keyof typeof VIEWS;

function FoldButton({ topology }: { topology: Worded<Topology> }) {
  const t = useT();
  const { regions, nodes } = topology;
  const { setFolded } = useFolding(topology);
  const anyFolded = regions.some(({ folded }) => folded);
  if (!anyFolded && (regions.length < 2 || regions.length === nodes.length)) return null;
  const names = regions.map(({ name }) => name);
  return (
    <button
      type="button"
      onClick={() => setFolded(names, !anyFolded)}
      className={clsx(controlLook(false), "hover:bg-well")}
    >
      {anyFolded ? t("Unfold all") : t("Fold all")}
    </button>
  );
}

export function Toolbar({ topology, view }: { topology?: Worded<Topology>; view: ViewName }) {
  const t = useT();
  return (
    <>
      <fieldset aria-label={t("View")} className={clsx(CONTROL, "flex border-line bg-well p-0.5")}>
        {Object.entries(VIEWS).map(([name, words]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === view}
            onClick={() => setUrlState({ view: name })}
            className="rounded-md px-2.5 text-muted hover:text-ink aria-pressed:bg-card aria-pressed:font-medium aria-pressed:text-ink aria-pressed:shadow-xs"
          >
            {t.of(words)}
          </button>
        ))}
      </fieldset>
      <NameChoice name="namespace" label={t("Namespace")} all={t("All namespaces")} names={topology?.namespaces} />
      <ServiceFilter suggestions={topology?.suggestions ?? []} />
      <Choice
        name="health"
        label={t("Health")}
        options={[["", t("Any health")], ...HEALTHS.map((name): [string, string] => [name, t.of(HEALTH_WORDS[name])])]}
      />
      {topology && <FoldButton topology={topology} />}
    </>
  );
}
