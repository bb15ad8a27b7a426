import clsx from "clsx";
import type { ComponentProps } from "react";

export const Card = ({ className, ...props }: ComponentProps<"section">) => (
  <section className={clsx("min-w-0 rounded-xl border border-line bg-card", className)} {...props} />
);
