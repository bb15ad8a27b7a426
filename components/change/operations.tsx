import clsx from "clsx";
import type { Review } from "@/core/change/types";
import { msg, type Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { Diff } from "../ui/diff";

const HEADINGS = {
  create: (object: string) => msg("Create {object}", { object }),
  patch: (object: string) => msg("Change {object}", { object }),
  delete: (object: string) => msg("Delete {object}", { object }),
};

export const Effects = ({ effects }: Pick<Worded<Review>, "effects">) => {
  const t = useT();
  return (
    effects.length > 0 && (
      <ul aria-label={t("Effects")} className="list-disc pl-5 wrap-anywhere">
        {effects.map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
      </ul>
    )
  );
};

export const Operations = ({ operations }: Pick<Worded<Review>, "operations">) => {
  const t = useT();
  return (
    <ul aria-label={t("Writes")} className="flex flex-col gap-2.5 wrap-anywhere">
      {operations.map(({ verb, title, diff }) => (
        <li key={title}>
          <span className={clsx("font-medium", verb === "delete" && "text-bad")}>{t.of(HEADINGS[verb](title))}</span>
          <Diff lines={diff} />
        </li>
      ))}
    </ul>
  );
};
