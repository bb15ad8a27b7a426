import { msg, type Text } from "@/core/language/text";
import type { Kind } from "@/core/objects/kinds";
import type { Viewer } from "../auth/viewer";
import { ExpectedError } from "../expected-error";
import { attributesOf } from "../kube/access-review";
import type { Reviews } from "./reviews";

export interface Right {
  verb: "get" | "list" | "create" | "patch" | "delete";
  kind: Kind | "Proxy";
  namespace?: string;
  name?: string;
}

export function describeAction(right: Right): string {
  const { verb, resource, subresource, name } = attributesOf(right);
  return [verb, subresource ? `${resource}/${subresource}` : resource, name].filter(Boolean).join(" ");
}

export function describeLack(right: Right): Text {
  const [what, { namespace }] = [describeAction(right), right];
  return namespace
    ? msg("You lack the right to {action} in {namespace}.", { action: what, namespace })
    : msg("You lack the right to {action}.", { action: what });
}

export const LIST_CLUSTERS: Right = { verb: "list", kind: "Cluster" };

export const proxyTo = (member?: string): Right => ({ verb: "get", kind: "Proxy", name: member });

/** What one user may see and do, by the control plane's RBAC. With no viewer, the user is the operator, who may do anything. */
export class Rights {
  constructor(
    readonly viewer: Viewer | undefined,
    private readonly reviews: Reviews,
    private readonly proxyWaived: boolean,
  ) {}

  /** A right that cannot be checked counts as lacking. */
  may = async (right: Right) => (await this.answer(right)) === true;

  /** Describes the first of the rights that the user lacks, if there is one. */
  async lack(...rights: Right[]): Promise<Text | undefined> {
    return (await this.refusal(rights))?.text;
  }

  async demand(...rights: Right[]): Promise<void> {
    const refusal = await this.refusal(rights);
    if (refusal) throw refusal;
  }

  /** What is remembered of a user through an outage lets them read, and no more. */
  demandConfirmed(): void {
    if (this.viewer?.remembered)
      throw new ExpectedError(msg("Nothing can be changed now, because Karmada's control plane does not answer."), {
        status: 503,
        nextStep: WHEN_BACK,
      });
  }

  /** The namespaces, among those given, in which the user has the right. */
  async where(verb: Right["verb"], kind: Kind, namespaces: () => string[]): Promise<Set<string> | "everywhere"> {
    if (await this.may({ verb, kind })) return "everywhere";
    const candidates = namespaces();
    const answers = await Promise.all(candidates.map((namespace) => this.may({ verb, kind, namespace })));
    return new Set(candidates.filter((_, index) => answers[index]));
  }

  /** The member clusters, among those given, whose objects the user may not see. */
  async hiddenAmong(members: () => string[]): Promise<string[]> {
    if (this.proxyWaived || (await this.may(proxyTo()))) return [];
    const candidates = members();
    const answers = await Promise.all(candidates.map((member) => this.may(proxyTo(member))));
    return candidates.filter((_, index) => !answers[index]);
  }

  private answer = async (right: Right) => !this.viewer || this.reviews.allowed(this.viewer, attributesOf(right));

  private async refusal(rights: Right[]): Promise<ExpectedError | undefined> {
    const answers = await Promise.all(rights.map(this.answer));
    const [missing, unknown] = [rights[answers.indexOf(false)], rights[answers.indexOf(undefined)]];
    return missing ? forbidden(describeLack(missing)) : unknown && unchecked(unknown);
  }
}

const WHEN_BACK = msg("Try again when the control plane is back.");

const unchecked = (right: Right) =>
  new ExpectedError(
    msg("Your right to {action} cannot be checked, because Karmada's control plane does not answer.", {
      action: describeAction(right),
    }),
    { status: 503, nextStep: WHEN_BACK },
  );

export const forbidden = (lack: Text, nextStep: Text = msg("Ask an administrator of the control plane to grant it.")) =>
  new ExpectedError(lack, { status: 403, why: "forbidden", nextStep });

export const holdsIn = (places: Set<string> | "everywhere", namespace: string) =>
  places === "everywhere" || places.has(namespace);
