import { useEffect, useState } from "react";
import { utcTime } from "@/core/util/time";
import { useT } from "../language/use-t";
import { Notice } from "../ui/notice";

/** Once the access has ended the server sends nothing more, so the page has to notice that by itself. */
function useHasPassed(time: string): boolean {
  const [passed, setPassed] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setPassed(time), Date.parse(time) - Date.now());
    return () => clearTimeout(timer);
  }, [time]);
  return passed === time;
}

/** Says that the user is let in on what the control plane last said, and for how long. */
export function OutageNotice({ access }: { access: { since: string; until: string } }) {
  const t = useT();
  const [since, until] = [utcTime(access.since), utcTime(access.until)];
  return useHasPassed(access.until) ? (
    <Notice state="failed" role="alert" title={t("Your read-only access ended at {until}.", { until })}>
      {t("Karmada's control plane has not answered since {since}. This page is not updated until it does.", { since })}
    </Notice>
  ) : (
    <Notice state="warning" role="alert" title={t("This console is read-only, and may be out of date.")}>
      {t(
        "Karmada's control plane has not answered since {since}, so nobody's rights can be checked. You can read what you last could until {until}.",
        { since, until },
      )}
    </Notice>
  );
}
