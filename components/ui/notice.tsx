import clsx from "clsx";
import type { ReactNode } from "react";
import type { Failure } from "@/core/api/result";
import type { State } from "@/core/api/types";
import { useT } from "../language/use-t";
import { Prose } from "./prose";
import { ReadAgo } from "./time";
import { BORDER, FILL } from "./tone";

export function Notice({
  state,
  title,
  children,
  role = "status",
  className,
}: {
  state: State;
  title: string;
  children?: ReactNode;
  role?: "status" | "alert";
  className?: string;
}) {
  return (
    <p role={role} className={clsx("rounded-xl border px-4 py-3 wrap-anywhere", FILL[state], BORDER[state], className)}>
      <strong className="font-semibold">{title}</strong> {children}
    </p>
  );
}

export const FailureNotice = ({ failure }: { failure: Failure & { since?: number } }) => {
  const t = useT();
  return (
    <Notice state="failed" role="alert" title={t.of(failure.message)}>
      {failure.since !== undefined && (
        <>
          <ReadAgo at={failure.since} />{" "}
        </>
      )}
      <Prose text={t.of(failure.nextStep)} />
    </Notice>
  );
};
