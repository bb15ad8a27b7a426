import type { ServiceSummary } from "../api/types";
import type { ServiceKind } from "../fleet/service-kinds";
import type { Field, Goal, ServiceForm } from "../form/service-form";
import type { Text } from "../language/text";

/** What the browser knows of a mechanism. It is apart from the rest so that pages do not load the rules. */
export interface Look {
  /** Its name in the JSON. */
  mode: ServiceSummary["mode"];
  label: Text;
  /** The list shows no badge for it. */
  isUsual?: true;
  /** It asks for no endpoints in any member, so there is nothing to sync. */
  isInactive?: true;
  /** Its graph shows connections that come from clients outside the fleet, and not endpoints that go to consumers. */
  balancesConnections?: true;
}

export interface FormLook extends Look {
  mode: Goal;
  kind: ServiceKind;
  /** How the form offers it. */
  title: Text;
  description: Text;
  /** The fields that the form shows beside the name and the opt-in. */
  fields: Field[];
  syncLabel: Text;
  /** Values that the user starts with, and values that the user cannot change. */
  defaults?: Partial<ServiceForm>;
  fixed?: Partial<ServiceForm>;
  /** Says where the offered Services come from, if not from the control plane. */
  servicesNote?: Text;
}
