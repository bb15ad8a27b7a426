export const FIELD = "h-9 rounded-lg border border-edge bg-card px-3 placeholder:text-muted";

export const CHECKBOX = "size-4 shrink-0 accent-accent";

export const CHOICE =
  "flex cursor-pointer items-center gap-2.5 rounded-lg border border-line px-3 py-2 has-checked:border-link has-checked:bg-accent-soft has-disabled:cursor-default";
