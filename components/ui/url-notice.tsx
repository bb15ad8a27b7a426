import type { ReactNode } from "react";
import { setUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Notice } from "./notice";

/** Says that the URL asks for something that is not there, and offers to take that parameter out of it. */
export function UrlNotice({ parameter, title, children }: { parameter: string; title: string; children?: ReactNode }) {
  const t = useT();
  return (
    <Notice state="unknown" title={title}>
      {children}{" "}
      <button type="button" onClick={() => setUrlState({ [parameter]: "" })} className="text-link underline">
        {t("Dismiss")}
      </button>
    </Notice>
  );
}
