import type { ChangeRequest } from "@/core/change/types";
import { msg } from "@/core/language/text";
import { idOfForm } from "@/core/mechanisms/complete-form";
import type { Intent } from "@/core/plan/types";
import { forbidden } from "../access/rights";
import { type Actor, operatorOf } from "../actor";
import type { Author } from "../change/author";
import { ExpectedError } from "../expected-error";
import type { Asked, View } from "./view";

/** Every write goes through this, so that --read-only and each user's rights are enforced in one place. */
export function writerFor(view: View) {
  const {
    console: {
      options: { writer },
      live,
    },
    rights,
  } = view;
  if (!writer || !live)
    throw new ExpectedError(live ? msg("This console is read-only.") : msg("A snapshot is read-only."), {
      status: 403,
      nextStep: live && msg("Start it without --read-only to make changes."),
    });
  const actor: Actor = rights.viewer ?? operatorOf(live);

  async function authorOf(request: ChangeRequest): Promise<Author> {
    const id = "form" in request ? idOfForm(request.form) : request.id;
    await view.kindsOf(id);
    if (request.type === "create") await rights.demand({ verb: "list", kind: "Service", namespace: id.namespace });
    // If the service exists, its export may be in a namespace that the user may not see. `find` checks that.
    else if (view.console.monitor.named(id).some(({ flow }) => flow.id.kind === id.kind)) await view.find(id);
    const { all } = await view.listable();
    return {
      ...actor,
      ownRights: rights.viewer !== undefined,
      hidden: await view.hiddenMembers(),
      maySee: (namespace) => all || namespace === id.namespace,
    };
  }

  async function syncable(asked: Asked): Promise<Asked> {
    if (!rights.viewer) return asked;
    const { id, hidden } = await view.find(asked);
    const { sync } = await view.denials(id, hidden);
    if (sync) throw forbidden(sync);
    return id;
  }

  return {
    review: async (request: ChangeRequest) => writer.changes.review(request, await authorOf(request)),
    commit: async (request: ChangeRequest, signature: string, ticked: string[]) =>
      writer.changes.commit(request, await authorOf(request), signature, ticked),
    previewSync: async (asked: Asked, intent: Intent) => writer.sync.preview(await syncable(asked), intent),
    applySync: async (asked: Asked, intent: Intent, agreed: string[]) =>
      writer.sync.apply(await syncable(asked), intent, agreed, actor),
  };
}
