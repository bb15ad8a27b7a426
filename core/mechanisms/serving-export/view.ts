import { sum } from "es-toolkit";
import type { Standing } from "../../findings/standing";
import type { ServingExport } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { msg, type Text } from "../../language/text";
import { KARMADA_VIEW } from "../common/karmada-view";
import type { Viewing } from "../mechanism";
import { collectionOf } from "./collection";
import { usersOf } from "./look";

function totals(flow: Flow) {
  const all = collectionOf(flow);
  return (
    all && {
      live: sum(all.map(({ live }) => live)),
      dead: sum(all.map(({ dead }) => dead.length)),
      missing: sum(all.map(({ missing }) => missing.length)),
      unverified: sum(all.map(({ unverified }) => unverified)),
    }
  );
}

/** It speaks only of the slices, as nothing shows whether the ingress or the load balancer itself answers. */
function effectOnUsers(flow: Flow<ServingExport>, { health, starting, supply, held }: Partial<Standing>): Text {
  const users = usersOf(flow.declaration.serves);
  const counts = totals(flow);
  if (starting) return msg("The control plane has no endpoint for {users} yet.", { users });
  if (health === "broken" && !held)
    return msg("The control plane has no endpoint for {users} that is known to be alive.", { users });
  if (!counts || supply !== "live")
    return msg("The endpoints that the control plane has for {users} cannot be checked.", { users });
  const { live, dead, missing } = counts;
  return dead + missing > 0
    ? msg(
        "The endpoints that the control plane has for {users} are out of date: {live} live, {dead} dead and {missing} missing.",
        { users, live, dead, missing },
      )
    : msg("The control plane has {live, plural, one {# live endpoint} other {# live endpoints}} for {users}.", {
        users,
        live,
      });
}

export const SERVING_EXPORT_VIEW: Viewing<ServingExport> = {
  ...KARMADA_VIEW,
  hubKinds: ["Cluster", "ServiceExport", "EndpointSlice", "Service", "ResourceBinding", "Work"],
  hubLines(flow) {
    const counts = totals(flow);
    if (!counts) return [msg("Not read")];
    const { live, dead, missing, unverified } = counts;
    // With a provider out of sight, "0 of 0" would claim that there is nothing to expect.
    const isUnknown = live + missing === 0 && flow.providers.some(({ verified }) => !verified);
    return [
      ...(isUnknown ? [] : [msg("{live} of {expected} live", { live, expected: live + missing })]),
      ...(unverified > 0 ? [msg("{count} unverified", { count: unverified })] : []),
      ...(isUnknown && unverified === 0 ? [msg("Sources not read")] : []),
      ...(dead > 0 ? [msg("{count} dead", { count: dead })] : []),
    ];
  },
  effectWithoutConsumers: effectOnUsers,
  servesOf: ({ serves }) => serves,
  hubCopiesOf: (flow, provider) => collectionOf(flow)?.find((each) => each.provider === provider)?.copies,
  traitsOf: () => [],
};
