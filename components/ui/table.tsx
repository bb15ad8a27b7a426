import clsx from "clsx";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useT } from "../language/use-t";
import { Button } from "./button";

const PAGE_SIZE = 100;

interface Props<Row> {
  label: string;
  columns: string[];
  rows: Row[];
  /** The first heading stays in view as the table scrolls sideways. */
  pinFirst?: boolean;
  /** For rows that the server gives a part at a time. */
  total?: number;
  onMore?(): void;
  children(row: Row): ReactNode;
}

export function Table<Row>({ label, columns, rows, pinFirst, total = rows.length, onMore, children }: Props<Row>) {
  const t = useT();
  const [shown, setShown] = useState(PAGE_SIZE);
  const limit = onMore ? rows.length : shown;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too */}
      <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
        <table aria-label={label} className="w-full text-left">
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  key={column}
                  scope="col"
                  title={column}
                  className={clsx(
                    "max-w-44 truncate px-4 py-2.5 text-xs font-medium text-muted",
                    pinFirst && "first:sticky first:left-0 first:bg-card",
                  )}
                >
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="*:border-t *:border-line">{rows.slice(0, limit).map(children)}</tbody>
        </table>
      </div>
      {total > limit && (
        <div className="border-t border-line p-3 text-center">
          <Button onClick={onMore ?? (() => setShown(shown + PAGE_SIZE))}>
            {t("Show more of the {total}", { total })}
          </Button>
        </div>
      )}
    </>
  );
}

export const Cell = ({ className, ...props }: ComponentProps<"td">) => (
  <td className={clsx("px-4 py-2.5", className)} {...props} />
);
