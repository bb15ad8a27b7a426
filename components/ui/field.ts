export const FIELD = "h-9 rounded-lg border border-edge bg-card px-3 placeholder:text-muted";

export const CHECKBOX = "size-4 shrink-0 accent-accent";
