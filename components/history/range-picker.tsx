import clsx from "clsx";
import { DEFAULT_RANGE } from "@/core/api/history";
import type { Period } from "@/core/history/period";
import { msg, type Text } from "@/core/language/text";
import { isoTime, parseTime } from "@/core/util/time";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { controlLook } from "../ui/url-controls";

const lastHours = (count: number) => msg("{count, plural, one {Last hour} other {Last # hours}}", { count });
const lastDays = (count: number) => msg("Last {count} days", { count });

export const RANGES: Record<string, Text> = {
  "1h": lastHours(1),
  "6h": lastHours(6),
  "24h": lastHours(24),
  "7d": lastDays(7),
  "30d": lastDays(30),
};

const CHOSEN = "chosen";

/** The URL's parameters for the range, which the API takes as they are. */
export const usePeriod = () => ({
  range: useUrlState("range")[0],
  from: useUrlState("from")[0],
  to: useUrlState("to")[0],
});

export const choosePeriod = ({ from, to }: Period) =>
  setUrlState({
    range: "",
    from: isoTime(Math.floor(from / 1000) * 1000) ?? "",
    to: isoTime(Math.ceil(to / 1000) * 1000) ?? "",
  });

function TimeField({ name, label }: { name: "from" | "to"; label: string }) {
  const [value, setValue] = useUrlState(name);
  const shown = isoTime(parseTime(value))?.slice(0, 19) ?? "";
  return (
    <input
      // A drag on the chart sets it too.
      key={shown}
      type="datetime-local"
      step={1}
      aria-label={label}
      title={label}
      defaultValue={shown}
      onBlur={({ target }) => setValue(target.value && `${target.value}Z`)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      className={controlLook(value !== "")}
    />
  );
}

/** `shown` is what is on show, from which a range of the user's own starts. */
export function RangePicker({ shown }: { shown?: Period }) {
  const t = useT();
  const { range, from, to } = usePeriod();
  const value = from || to ? CHOSEN : range || DEFAULT_RANGE;
  return (
    <>
      <select
        aria-label={t("Range")}
        value={value}
        onChange={({ target }) =>
          target.value === CHOSEN
            ? shown && choosePeriod(shown)
            : setUrlState({ range: target.value, from: "", to: "" })
        }
        className={clsx(controlLook(false), "max-w-40")}
      >
        {Object.entries({ ...(value !== CHOSEN && { [value]: value }), ...RANGES }).map(([key, words]) => (
          <option key={key} value={key}>
            {t.of(words)}
          </option>
        ))}
        <option value={CHOSEN}>{t("From and to")}</option>
      </select>
      {value === CHOSEN && (
        <>
          <TimeField name="from" label={t("From, in UTC")} />
          <TimeField name="to" label={t("To, in UTC")} />
          <span className="text-xs text-muted">UTC</span>
        </>
      )}
    </>
  );
}
