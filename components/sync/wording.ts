import { msg, type Text } from "@/core/language/text";
import type { Look } from "@/core/mechanisms/look";

/** The words for turning the opt-in on or off. */
interface Step {
  open: Text;
  title(service: string): Text;
  effect: Text;
  confirm: Text;
}

const SYNC = {
  badge: msg("Synced by Fairlead"),
  start: {
    open: msg("Sync…"),
    title: (service) => msg("Sync {service}", { service }),
    effect: msg("Fairlead writes this now, then follows every change until you stop it."),
    confirm: msg("Apply and keep in sync"),
  } satisfies Step,
  stop: {
    open: msg("Stop syncing…"),
    title: (service) => msg("Stop syncing {service}", { service }),
    effect: msg("Fairlead removes its annotation and its copies."),
    confirm: msg("Stop syncing"),
  } satisfies Step,
};

const GATEWAY: typeof SYNC = {
  badge: msg("Uses Fairlead's gateway"),
  start: {
    open: msg("Serve through the gateway…"),
    title: (service) => msg("Serve {service} through the gateway", { service }),
    effect: msg("A running gateway opens its ports, and Fairlead puts the Service in each provider that lacks it."),
    confirm: msg("Serve through the gateway"),
  },
  stop: {
    open: msg("Stop serving…"),
    title: (service) => msg("Stop serving {service} through the gateway", { service }),
    effect: msg("Its ports on the gateway will be closed. Calls to them will fail."),
    confirm: msg("Stop serving"),
  },
};

/** For a load balancer, the same opt-in asks for the gateway. */
export const optInWords = ({ balancesConnections }: Look) => (balancesConnections ? GATEWAY : SYNC);

export type OptInWords = typeof SYNC;
