import * as Radix from "@radix-ui/react-dialog";
import clsx from "clsx";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { msg } from "@/core/language/text";
import { failureIn } from "../data/api";
import { useSearch } from "../data/queries";
import { usePageStaleness } from "../data/use-freshness";
import { useT } from "../language/use-t";
import { NoMatchText, PartialBadge, Reasons } from "../services/match-note";
import { Sign } from "../ui/sign";
import { STATE_OF_HEALTH } from "../ui/tone";
import { NO_GREEN, StaleNotice } from "./stale-notice";

const PROMPT = msg("Go to a service, cluster or IP");
const ITEM = "cursor-pointer rounded-lg px-2.5 py-2 wrap-anywhere aria-selected:bg-accent-soft";

/** This Enter confirms text in an input method editor. Safari shows that only by the key code. */
const endsComposition = ({ isComposing, keyCode }: KeyboardEvent) => isComposing || keyCode === 229;

function Results({ onGo }: { onGo(path: string): void }) {
  const t = useT();
  const [query, setQuery] = useState("");
  const [selected, setSelected] = useState<{ path: string; text?: string }>();
  const { data: { hits, text, services = 0, noMatch } = {}, error } = useSearch(query);
  const stale = usePageStaleness();
  const hasMore = hits !== undefined && services > hits.filter(({ health }) => health).length;
  const listPath = `/?${new URLSearchParams({ q: text ?? "" })}`;
  const paths = [...(hits ?? []).map(({ path }) => path), ...(hasMore ? [listPath] : [])];
  const chosen = paths.find((path) => path === selected?.path && text === selected.text) ?? paths[0];

  // If Enter is pressed before the server has answered, it waits for the results of the whole text.
  const searching = text !== query && !error;
  const [entered, setEntered] = useState(false);
  useEffect(() => {
    if (!entered || searching) return;
    setEntered(false);
    if (chosen) onGo(chosen);
  });
  return (
    <Command
      label={t.of(PROMPT)}
      shouldFilter={false}
      value={chosen}
      onValueChange={(path) => setSelected({ path, text })}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || endsComposition(event.nativeEvent)) return;
        event.preventDefault();
        setEntered(true);
      }}
    >
      <Command.Input
        autoFocus
        value={query}
        onValueChange={(typed) => {
          setQuery(typed);
          setEntered(false);
        }}
        placeholder={t("Name, URL, IP, Pod, cluster or finding")}
        className="h-12 w-full border-b border-line px-4 text-[15px] outline-none placeholder:text-muted"
      />
      {stale && <StaleNotice stale={stale} className="m-1.5" />}
      <Command.List className={clsx("max-h-[50vh] overflow-y-auto p-1.5", stale && NO_GREEN)}>
        {hits?.map(({ path, label, detail, health, match }) => (
          <Command.Item key={path} value={path} onSelect={() => onGo(path)} className={ITEM}>
            <span className="flex flex-wrap items-center gap-x-2">
              {health ? <Sign state={STATE_OF_HEALTH[health]} /> : <span className="w-3.5" />}
              <span className="font-medium">{label}</span>
              {match.partial && <PartialBadge />}
              {match.reasons.length === 0 && <span className="ml-auto text-xs text-muted">{detail}</span>}
            </span>
            <Reasons reasons={match.reasons} className="pl-5.5 text-xs text-muted" />
          </Command.Item>
        ))}
        {hasMore && (
          <Command.Item value={listPath} onSelect={() => onGo(listPath)} className={clsx(ITEM, "pl-8 text-link")}>
            {t("List all {count} services", { count: services })}
          </Command.Item>
        )}
      </Command.List>
      {!hits?.length && (error || noMatch) && (
        <p role="status" className="px-4 pb-4 text-muted wrap-anywhere">
          {error ? (
            t.of(failureIn(error).message)
          ) : (
            <>
              <strong className="font-semibold text-ink">{t("Nothing matches.")}</strong>{" "}
              {noMatch && <NoMatchText {...noMatch} />}
            </>
          )}
        </p>
      )}
    </Command>
  );
}

export function Palette() {
  const t = useT();
  const router = useRouter();
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen((was) => !was);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger
        aria-label={t.of(PROMPT)}
        className="flex h-8 items-center gap-2 rounded-lg border border-line px-2 text-[13px] text-muted hover:bg-well"
      >
        <Search aria-hidden className="size-3.5" />
        <span className="hidden lg:inline">
          {t.of(PROMPT)} <kbd className="ml-3 font-sans">Ctrl K</kbd>
        </span>
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-20 bg-slate-950/40" />
        <Radix.Content
          aria-describedby={undefined}
          className="fixed top-[14vh] left-1/2 z-20 w-[min(38rem,94vw)] -translate-x-1/2 overflow-hidden rounded-2xl border border-line bg-card shadow-2xl"
        >
          <Radix.Title className="sr-only">{t.of(PROMPT)}</Radix.Title>
          <Results
            onGo={(path) => {
              setOpen(false);
              router.push(path);
            }}
          />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
