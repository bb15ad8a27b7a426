import type { ClusterField } from "@/core/form/service-form";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";

export type Settle = (field: ClusterField, side: "mine" | "theirs") => void;

/** Settles one list. The rest of the edit stays as it is. */
export function ConflictChoice({ field, settle }: { field: ClusterField; settle: Settle }) {
  const t = useT();
  return (
    <div className="mt-2 flex flex-wrap gap-2 text-sm">
      <Button onClick={() => settle(field, "theirs")}>{t("Take theirs")}</Button>
      <Button onClick={() => settle(field, "mine")}>{t("Keep mine, and see the diff")}</Button>
    </div>
  );
}
