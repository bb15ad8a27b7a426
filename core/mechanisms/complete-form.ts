import type { ServiceId } from "../fleet/service-id";
import { LACKING, type ServiceForm, serviceForm } from "../form/service-form";
import type { Text } from "../language/text";
import { formLookFor } from "./looks";

/** A form with all that its mechanism needs. */
export const completeForm = serviceForm.refine(
  ({ goal, consumers }) => !formLookFor(goal).fields.includes("consumers") || consumers.length > 0,
  { path: ["consumers"], message: String(LACKING.consumers) },
);

/** What the user has yet to choose. */
export function lackOf(form: ServiceForm): Text | undefined {
  const issue = completeForm.safeParse(form).error?.issues[0];
  return issue && (LACKING[issue.path[0] ?? ""] ?? issue.message);
}

export const idOfForm = ({ goal, namespace, name }: ServiceForm): ServiceId => ({
  kind: formLookFor(goal).kind,
  namespace,
  name,
});
