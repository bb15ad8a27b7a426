import clsx from "clsx";
import { Check, Copy, X } from "lucide-react";
import { useT } from "../language/use-t";
import { useCopy } from "./use-copy";

export function CopyButton({ text, label, className }: { text: string; label: string; className?: string }) {
  const t = useT();
  const { outcome, copy } = useCopy();
  const said = outcome ? t.of(outcome.text) : label;
  const Icon = outcome?.copied ? Check : outcome ? X : Copy;
  return (
    <button
      type="button"
      title={said}
      aria-label={said}
      onClick={() => copy(text)}
      className={clsx("rounded-md p-1.5", className)}
    >
      <Icon aria-hidden className="size-3.5" />
    </button>
  );
}

export function CodeBlock({ code, label }: { code: string; label?: string }) {
  const t = useT();
  return (
    <div className="relative rounded-lg bg-slate-900 text-slate-100 ring-1 ring-white/10">
      <pre className="py-2.5 pr-9 pl-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere">
        {/* A line that breaks at a hyphen makes one flag look like two. */}
        {[...code.matchAll(/\S+|\s+/g)].map(({ 0: part, index }) =>
          part.trim() ? (
            <span key={index} className="inline-block">
              {part}
            </span>
          ) : (
            part
          ),
        )}
      </pre>
      <CopyButton
        text={code}
        label={label ?? t("Copy the command")}
        className="absolute top-1.5 right-1.5 text-slate-400 hover:bg-white/10 hover:text-white"
      />
    </div>
  );
}
