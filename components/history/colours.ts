export const FAULT_TINT = "color-mix(in srgb, var(--color-bad) 22%, transparent)";
