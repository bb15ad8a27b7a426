"use client";

import { useT } from "@/components/language/use-t";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function PageError() {
  const t = useT();
  return (
    <EmptyState
      title={t("This page could not be shown")}
      action={<Button onClick={() => location.reload()}>{t("Reload")}</Button>}
    >
      {t("The terminal in which Fairlead runs may say why.")}
    </EmptyState>
  );
}
