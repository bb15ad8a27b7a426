import clsx from "clsx";
import type { Check } from "@/core/form/proposal";
import type { Worded } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { failureIn } from "../data/api";
import { useT } from "../language/use-t";
import { FailureNotice, Notice } from "../ui/notice";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { Tick } from "../ui/tick";
import { BORDER, FILL, STATE_OF_SEVERITY } from "../ui/tone";
import type { ChangeState } from "./use-change";

export function Checks({
  checks,
  change: { ticked, tick },
}: {
  checks: Worded<Check>[];
  change: Pick<ChangeState, "ticked" | "tick">;
}) {
  const t = useT();
  if (checks.length === 0) return null;
  return (
    <ul aria-label={t("Checks")} className="mt-2 flex flex-col gap-2">
      {checks.map(({ key, severity, message, fix }) => {
        const state = STATE_OF_SEVERITY[severity];
        return (
          <li
            key={`${key} ${message}`}
            className={clsx(
              "flex gap-2 rounded-lg border px-3 py-2 text-[13px] wrap-anywhere",
              FILL[state],
              BORDER[state],
            )}
          >
            <Sign state={state} silent={severity === "info"} className="mt-0.5" />
            <div>
              <p>
                <span className="font-medium">{message}</span>{" "}
                <span className="text-muted">
                  <Prose text={fix ?? ""} />
                </span>
              </p>
              {severity === "warning" && (
                <Tick checked={ticked.includes(key)} onChange={(on) => tick(key, on)}>
                  {t("Go ahead all the same")}
                </Tick>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** Why the last attempt to review or apply the change failed. */
export function ChangeFailure({ change: { error, committed } }: { change: ChangeState }) {
  const t = useT();
  if (error) return <FailureNotice failure={failureIn(error)} />;
  if (committed?.status === "changed")
    return (
      <Notice state="warning" role="alert" title={t("Something changed since you looked.")}>
        {t("Nothing was written. Look it over again.")}
      </Notice>
    );
  if (committed?.status !== "partial") return null;
  return (
    <Notice state="failed" role="alert" title={t("{step} failed.", { step: committed.failed })}>
      {committed.reason}{" "}
      {committed.done.length > 0
        ? t(
            "{count, plural, =1 {This step was} other {These steps were}} done before it: {done}. Trying again does only the rest.",
            {
              done: listed(committed.done, 20),
              count: committed.done.length,
            },
          )
        : t("Nothing was written.")}
    </Notice>
  );
}
