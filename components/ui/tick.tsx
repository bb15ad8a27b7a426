import type { ReactNode } from "react";
import { CHECKBOX } from "./field";

interface Props {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

/** A checkbox with its label. */
export const Tick = ({ checked, onChange, children }: Props) => (
  <label className="flex min-h-6 w-fit items-center gap-2">
    <input type="checkbox" className={CHECKBOX} checked={checked} onChange={({ target }) => onChange(target.checked)} />
    {children}
  </label>
);
