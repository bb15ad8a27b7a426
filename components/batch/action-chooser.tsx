import { useQuery } from "@tanstack/react-query";
import type { ServiceId } from "@/core/fleet/service-id";
import { failureIn, unwrap } from "../data/api";
import { useFormOptions } from "../data/queries";
import { useT } from "../language/use-t";
import { Combobox } from "../ui/combobox";
import { Loading } from "../ui/empty-state";
import { CHECKBOX, CHOICE, FIELD } from "../ui/field";
import { FailureNotice } from "../ui/notice";
import { CHOICES, type Choice, type Chosen, roleOf } from "./choices";
import type { BatchActions } from "./use-batch";

interface Props {
  ids: ServiceId[];
  actions: BatchActions;
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

function ClusterChoice({ chosen, onChange }: Pick<Props, "chosen" | "onChange">) {
  const t = useT();
  const { data, error } = useFormOptions("");
  if (error && !data) return <FailureNotice failure={failureIn(error)} />;
  return (
    <Combobox
      label={t("Cluster")}
      options={data?.clusters.map(({ name, ready }) => ({ name, note: ready ? undefined : t("not ready") })) ?? []}
      value={chosen.cluster ?? ""}
      onChange={(cluster) => onChange({ ...chosen, cluster })}
    />
  );
}

function RepairChoice({ ids, actions, chosen, onChange }: Props) {
  const t = useT();
  const { data, error } = useQuery({
    queryKey: ["repairs", ids],
    queryFn: () => unwrap(actions.repairs(ids)),
    gcTime: 0,
  });
  if (!data)
    return error ? <FailureNotice failure={failureIn(error)} /> : <Loading>{t("Looking for repairs")}</Loading>;
  return (
    <fieldset className="col-span-full flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-semibold">{t("What to repair")}</legend>
      {data.length === 0 && <p className="text-muted">{t("None of these services has a finding with a repair.")}</p>}
      {data.map(({ code, title, count }) => (
        <label key={code} className={CHOICE}>
          <input
            type="radio"
            name="repair"
            className={CHECKBOX}
            checked={chosen.code === code}
            onChange={() => onChange({ choice: "repair", code })}
          />
          <span className="grow font-medium">{title}</span>{" "}
          <span className="text-xs text-muted">
            {t("{count, plural, one {# service} other {# services}}", { count })}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function ActionChooser(props: Props) {
  const t = useT();
  const { chosen, onChange } = props;
  const { choice } = chosen;
  return (
    // The dialog would clip the list of clusters without this height.
    <div className="grid min-h-80 content-start gap-3 sm:grid-cols-2">
      <label className="flex flex-col gap-1.5">
        <span className="font-semibold">{t("Action")}</span>
        <select
          value={choice ?? ""}
          onChange={({ target }) => onChange({ cluster: chosen.cluster, choice: target.value as Choice })}
          className={FIELD}
        >
          {!choice && <option value="">{t("Choose one")}</option>}
          {Object.entries(CHOICES).map(([key, label]) => (
            <option key={key} value={key}>
              {t.of(label)}
            </option>
          ))}
        </select>
      </label>
      {choice && roleOf(choice) && <ClusterChoice chosen={chosen} onChange={onChange} />}
      {choice === "repair" && <RepairChoice {...props} />}
    </div>
  );
}
