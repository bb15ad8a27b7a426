import { difference, intersection, xor } from "es-toolkit";
import type { Worded } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import type { TrafficPreview } from "@/core/traffic/request";
import { useT } from "../language/use-t";
import { CodeBlock } from "../ui/code-block";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { Tick } from "../ui/tick";
import { Notes } from "./notes";

interface Props {
  probes: Worded<TrafficPreview>["probes"];
  ticked: string[];
  onTick(ticked: string[]): void;
}

/** What each consumer would run. A note that holds for all of them is given once. */
export function ProbeList({ probes, ticked, onTick }: Props) {
  const t = useT();
  const ready = probes.flatMap((probe) => (probe.blocked ? [] : probe));
  const clusters = ready.map(({ cluster }) => cluster);
  const common = ready.reduce((shared, { notes }) => intersection(shared, notes), ready[0]?.notes ?? []);
  return (
    <>
      {ready.length > 2 && (
        <Tick checked={clusters.every((each) => ticked.includes(each))} onChange={(all) => onTick(all ? clusters : [])}>
          {t("All consumers")}
        </Tick>
      )}
      <ul aria-label={t("Consumers")} className="divide-y divide-line rounded-xl border border-line text-[13px]">
        {probes.map((probe) => (
          <li
            key={probe.cluster}
            aria-label={probe.cluster}
            className="flex flex-col gap-1 px-3.5 py-2.5 *:not-first:ml-6"
          >
            {probe.blocked ? (
              <>
                <p className="flex items-center gap-2.5 text-sm font-semibold">
                  <Sign state="unknown" silent />
                  {probe.cluster}
                </p>
                <p className="wrap-anywhere">
                  <Prose text={t.of(sentences(probe.blocked.message, probe.blocked.nextStep))} />
                </p>
              </>
            ) : (
              <>
                <Tick checked={ticked.includes(probe.cluster)} onChange={() => onTick(xor(ticked, [probe.cluster]))}>
                  <span className="text-sm font-semibold">{probe.cluster}</span>
                </Tick>
                <p className="wrap-anywhere">{probe.summary}</p>
                <Notes notes={difference(probe.notes, common)} />
                <details>
                  <summary className="text-link">{t("See the Pod")}</summary>
                  <CodeBlock code={probe.yaml} label={t("Copy the YAML")} />
                </details>
              </>
            )}
          </li>
        ))}
      </ul>
      <Notes notes={common} />
    </>
  );
}
