"use client";

import { usePathname } from "next/navigation";
import { useT } from "@/components/language/use-t";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound() {
  const t = useT();
  const path = usePathname();
  return (
    <EmptyState title={t("There is no such page")} action={<LinkButton href="/">{t("All services")}</LinkButton>}>
      {t("Fairlead has nothing at {path}. Check the address, or search with Ctrl K.", { path })}
    </EmptyState>
  );
}
