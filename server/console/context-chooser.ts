import { memberFlag } from "@/core/fleet/member-flag";
import { msg } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { ExpectedError, isExpected } from "../expected-error";
import type { View } from "./view";

/**
 * Lets the operator of a local console give a member one of the kubeconfig's contexts. That writes to no cluster, so
 * --read-only allows it.
 */
export function contextChooserFor({ console: { live }, rights }: View) {
  if (!live) throw new ExpectedError(msg("A snapshot connects to no cluster."), { status: 403 });
  if (rights.viewer)
    throw new ExpectedError(msg("In a console that users sign in to, only its flags set the routes."), {
      status: 403,
      nextStep: msg("Ask whoever runs Fairlead to pass --member NAME=CONTEXT."),
    });
  return {
    offers: async (member: string) => live.contextOffers(member),
    async choose(member: string, context: string) {
      await live.chooseContext(member, context).catch((cause) => {
        if (!isExpected(cause)) throw cause;
        const nextStep = sentences(cause.details.nextStep, msg("The route has not changed."));
        throw new ExpectedError(cause.text, { cause, nextStep });
      });
      return { context, flag: memberFlag(member, context) };
    },
  };
}
