import clsx from "clsx";
import { useCombobox } from "downshift";
import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { useT } from "../language/use-t";
import { FIELD } from "./field";
import { matching } from "./matching";

const MAX_SHOWN = 100;

interface Option {
  name: string;
  note?: string;
}

interface Props {
  label: string;
  options: Option[];
  value: string;
  disabled?: boolean;
  onChange(value: string): void;
}

/** A choice of one name among many, narrowed by typing. */
export function Combobox({ label, options, value, disabled, onChange }: Props) {
  const t = useT();
  const [typed, setTyped] = useState<string>();
  const found = matching(options, typed ?? "");
  const shown = found.slice(0, MAX_SHOWN);
  const { isOpen, highlightedIndex, getLabelProps, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items: shown.map(({ name }) => name),
    selectedItem: value || null,
    inputValue: typed ?? value,
    // Typing highlights the best match, so that Enter takes it. Leaving the field untouched changes nothing.
    stateReducer: (_, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputChange ? { ...changes, highlightedIndex: 0 } : changes,
    onSelectedItemChange: ({ selectedItem }) => selectedItem && selectedItem !== value && onChange(selectedItem),
    onIsOpenChange: ({ isOpen }) => !isOpen && setTyped(undefined),
  });
  return (
    <div className="relative flex min-w-0 flex-col gap-1.5">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the props tie it to the input */}
      <label {...getLabelProps()} className="font-semibold">
        {label}
      </label>
      <input
        {...getInputProps({
          disabled,
          onChange: ({ currentTarget }) => setTyped(currentTarget.value),
          onFocus: ({ currentTarget }) => currentTarget.select(),
        })}
        placeholder={t("Type or choose")}
        spellCheck={false}
        className={clsx(FIELD, "w-full truncate pr-8 disabled:opacity-60")}
      />
      <ChevronDown aria-hidden className="pointer-events-none absolute right-2.5 bottom-2.5 size-4 text-muted" />
      <div
        hidden={!isOpen}
        className="absolute top-full z-10 mt-1 w-full min-w-44 overflow-hidden rounded-lg border border-edge bg-card shadow-lg"
      >
        <ul {...getMenuProps()} className="max-h-60 overflow-y-auto">
          {isOpen &&
            shown.map(({ name, note }, index) => (
              <li
                key={name}
                {...getItemProps({ item: name, index })}
                className={clsx(
                  "cursor-pointer px-3 py-1.5 wrap-anywhere",
                  index === highlightedIndex && "bg-accent-soft",
                )}
              >
                <span className={clsx(name === value && "font-semibold")}>{name}</span>{" "}
                <span className="text-xs text-muted">{note}</span>
              </li>
            ))}
        </ul>
        {isOpen && (found.length === 0 || found.length > shown.length) && (
          <p className="px-3 py-1.5 text-xs text-muted">
            {found.length === 0
              ? t("Nothing matches.")
              : t("{count} more. Type to find them.", { count: found.length - shown.length })}
          </p>
        )}
      </div>
    </div>
  );
}
