import type { ServiceReport } from "@/core/api/types";
import { parseServiceKind } from "@/core/fleet/service-kinds";
import type { Worded } from "@/core/language/text";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { UrlNotice } from "../ui/url-notice";
import { isTab } from "./details-tabs";

/** Without this, the page would show another consumer, kind or tab as if it were the one that the URL asks for. */
export function UnknownChoices({ service, shown }: { service: Worded<ServiceReport>; shown?: string }) {
  const t = useT();
  const [cluster] = useUrlState("consumer");
  const [kind] = useUrlState("kind");
  const [tab] = useUrlState("tab");
  return (
    <>
      {cluster && cluster !== shown && (
        <UrlNotice
          parameter="consumer"
          title={
            service.providers.some((each) => each.cluster === cluster)
              ? t("{cluster} provides this service, and does not consume it.", { cluster })
              : t("{cluster} is not a consumer of this service.", { cluster })
          }
        >
          {shown && t("{name} is shown instead.", { name: shown })}
        </UrlNotice>
      )}
      {kind && !parseServiceKind(kind) && (
        <UrlNotice parameter="kind" title={t("{kind} is not a kind of multi-cluster service.", { kind })}>
          {t("{name} is shown instead.", { name: service.kind })}
        </UrlNotice>
      )}
      {tab && !isTab(tab) && (
        <UrlNotice parameter="tab" title={t("There is no tab named {tab}.", { tab })}>
          {t("{name} is shown instead.", { name: t("Endpoints") })}
        </UrlNotice>
      )}
    </>
  );
}
