import { useMutation } from "@tanstack/react-query";
import type { FleetHistory } from "@/core/api/types";
import { historyMarkdown } from "@/core/history/markdown";
import type { Worded } from "@/core/language/text";
import { getJson } from "../data/api";
import { useLive } from "../data/live-provider";
import { useLanguages, useT } from "../language/use-t";
import { Button } from "../ui/button";
import { useCopy } from "../ui/use-copy";

/** More than the page shows at first, and still what a document can hold. */
const EXTENT = { limit: "1000", services: "100" };

export function CopyHistory({ query }: { query: Record<string, string> }) {
  const t = useT();
  const { language } = useLanguages();
  const { controlPlane } = useLive().status;
  const { outcome, copy } = useCopy();
  const { mutate, isPending, isError } = useMutation({
    mutationFn: () => getJson<Worded<FleetHistory>>(`/history?${new URLSearchParams({ ...query, ...EXTENT })}`),
    onSuccess: (history) => copy(historyMarkdown(history, controlPlane, language)),
  });
  return (
    <Button disabled={isPending} onClick={() => mutate()} className="w-40 justify-center">
      {isError ? t("Could not copy") : outcome ? t.of(outcome.text) : t("Copy as Markdown")}
    </Button>
  );
}
