import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps } from "react";

interface Look {
  primary?: boolean;
}

const look = (primary: boolean | undefined, className: string | undefined) =>
  clsx(
    "inline-flex h-9 shrink-0 items-center gap-1.5 rounded-lg border px-3.5 font-medium whitespace-nowrap motion-safe:transition-colors disabled:opacity-50",
    primary
      ? "border-accent bg-accent text-white not-disabled:hover:bg-accent/90"
      : "border-edge bg-card not-disabled:hover:bg-well",
    className,
  );

export const Button = ({ primary, className, ...props }: ComponentProps<"button"> & Look) => (
  <button type="button" className={look(primary, className)} {...props} />
);

export const LinkButton = ({ primary, className, ...props }: ComponentProps<typeof Link> & Look) => (
  <Link className={look(primary, className)} {...props} />
);
