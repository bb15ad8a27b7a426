import type { Review } from "@/core/change/types";
import { Diff } from "../ui/diff";

const VERBS = { create: "Create", patch: "Change", delete: "Delete" };

export const Effects = ({ effects }: Pick<Review, "effects">) =>
  effects.length > 0 && (
    <ul aria-label="Effects" className="list-disc pl-5 wrap-anywhere">
      {effects.map((effect) => (
        <li key={effect}>{effect}</li>
      ))}
    </ul>
  );

export const Operations = ({ operations }: Pick<Review, "operations">) => (
  <ul aria-label="Writes" className="flex flex-col gap-2.5 wrap-anywhere">
    {operations.map(({ verb, title, diff }) => (
      <li key={title}>
        <span className="font-semibold">{VERBS[verb]}</span> {title}
        <Diff lines={diff} />
      </li>
    ))}
  </ul>
);
