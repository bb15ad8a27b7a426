"use client";

import { useT } from "@/components/language/use-t";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound() {
  const t = useT();
  return (
    <EmptyState title={t("There is no such page")} action={<LinkButton href="/">{t("All services")}</LinkButton>} />
  );
}
