import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps } from "react";

interface Look {
  primary?: boolean;
  /** It removes something. */
  danger?: boolean;
}

function colours({ primary, danger }: Look): string {
  if (primary && danger) return "border-danger bg-danger text-white not-disabled:hover:bg-danger/90";
  if (primary) return "border-accent bg-accent text-white not-disabled:hover:bg-accent/90";
  return clsx("border-edge bg-card not-disabled:hover:bg-well", danger && "text-bad");
}

const classesOf = (look: Look, className: string | undefined) =>
  clsx(
    "inline-flex h-9 shrink-0 items-center gap-1.5 rounded-lg border px-3.5 font-medium whitespace-nowrap motion-safe:transition-colors disabled:opacity-50",
    colours(look),
    className,
  );

export const Button = ({ primary, danger, className, ...props }: ComponentProps<"button"> & Look) => (
  <button type="button" className={classesOf({ primary, danger }, className)} {...props} />
);

export const LinkButton = ({ primary, className, ...props }: ComponentProps<typeof Link> & Pick<Look, "primary">) => (
  <Link className={classesOf({ primary }, className)} {...props} />
);
