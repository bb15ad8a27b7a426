import clsx from "clsx";
import { useState } from "react";
import type { ContextOffer } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { CHECKBOX, CHOICE, FIELD } from "../ui/field";

const FILTER_ABOVE = 8;

interface Props {
  offers: Worded<ContextOffer>[];
  value?: string;
  disabled: boolean;
  onChange(context: string): void;
}

export function ContextList({ offers, value, disabled, onChange }: Props) {
  const t = useT();
  const [filter, setFilter] = useState("");
  // The chosen one stays in view, so that nobody connects to a context that they cannot see.
  const shown = offers.filter(
    ({ name, server = "" }) =>
      name === value || `${name} ${server}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  return (
    <fieldset aria-label={t("Contexts")} disabled={disabled} className="flex min-w-0 flex-col gap-2">
      {offers.length > FILTER_ABOVE && (
        <input
          type="search"
          aria-label={t("Filter the contexts")}
          placeholder={t("Filter the contexts")}
          className={FIELD}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      {shown.map(({ name, server, likely, problem }) => (
        <label key={name} className={clsx(CHOICE, problem && "text-muted")}>
          <input
            type="radio"
            name="context"
            value={name}
            className={CHECKBOX}
            checked={name === value}
            disabled={problem !== undefined}
            onChange={() => onChange(name)}
          />
          <span className="min-w-0 grow wrap-anywhere">
            <span className="block font-medium">{name}</span>
            <span className="block text-[13px] text-muted">{problem ?? server}</span>
          </span>
          {likely && <Badge>{t("Name or address matches")}</Badge>}
        </label>
      ))}
      {shown.length === 0 && (
        <p className="text-muted">
          {offers.length > 0 ? t("No context matches.") : t("The kubeconfig has no context.")}
        </p>
      )}
    </fieldset>
  );
}
