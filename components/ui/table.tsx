import clsx from "clsx";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useT } from "../language/use-t";
import { Button } from "./button";

const PAGE_SIZE = 100;

const STACKED = {
  table: "max-md:block",
  head: "max-md:sr-only",
  body: "max-md:block max-md:*:first:border-t-0 max-md:*:flex max-md:*:flex-wrap max-md:*:items-center max-md:*:gap-x-3 max-md:*:gap-y-1 max-md:*:px-4 max-md:*:py-2.5 max-md:*:*:min-w-0 max-md:*:*:p-0 max-md:*:*:empty:hidden",
};

interface Props<Row> {
  label: string;
  columns: string[];
  /** Stands before the first heading. */
  corner?: ReactNode;
  rows: Row[];
  /** On a phone, the cells of a row wrap like words, so that none lies off the screen. */
  stacks?: boolean;
  children(row: Row): ReactNode;
}

export function Table<Row>({ label, columns, corner, rows, stacks, children }: Props<Row>) {
  const t = useT();
  const [shown, setShown] = useState(PAGE_SIZE);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too */}
      <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
        <table aria-label={label} className={clsx("w-full text-left", stacks && STACKED.table)}>
          <thead className={clsx(stacks && STACKED.head)}>
            <tr>
              {columns.map((column, index) => (
                <th
                  key={column}
                  scope="col"
                  title={column}
                  className="max-w-44 truncate px-4 py-2.5 text-xs font-medium text-muted"
                >
                  {index === 0 && corner}
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className={clsx("*:border-t *:border-line", stacks && STACKED.body)}>
            {rows.slice(0, shown).map(children)}
          </tbody>
        </table>
      </div>
      {rows.length > shown && (
        <div className="border-t border-line p-3 text-center">
          <Button onClick={() => setShown(shown + PAGE_SIZE)}>
            {t("Show more of the {total}", { total: rows.length })}
          </Button>
        </div>
      )}
    </>
  );
}

/** `label` stands in for the column's heading in a row that is stacked. */
export const Cell = ({ className, label, ...props }: ComponentProps<"td"> & { label?: string }) => (
  <td
    data-label={label}
    className={clsx(
      "px-4 py-2.5",
      label && "max-md:before:mr-1.5 max-md:before:text-muted max-md:before:content-[attr(data-label)]",
      className,
    )}
    {...props}
  />
);
