import { once } from "es-toolkit";
import type { BatchAction } from "@/core/change/batch";
import { repairOffers } from "@/core/change/repairs";
import { type ChangeRequest, type DrainChange, idOfRequest } from "@/core/change/types";
import type { ServiceId } from "@/core/fleet/service-id";
import type { Purpose } from "@/core/history/edits";
import { msg } from "@/core/language/text";
import { WORKLOAD_KINDS } from "@/core/objects/kinds";
import type { Intent } from "@/core/plan/types";
import type { TrafficRun } from "@/core/traffic/request";
import { describeLack, forbidden, proxyTo, type Right } from "../access/rights";
import { type Actor, operatorOf, userOf } from "../actor";
import type { Author } from "../change/author";
import { ExpectedError, ignoreExpected } from "../expected-error";
import { recordOfWrite } from "../history/own-writes";
import { drainTargets, sightDrain } from "./drains";
import type { Asked, View } from "./view";

/** A sync needs no purpose of its own, as its annotation shows it. */
function purposeOf(request: ChangeRequest): Purpose {
  if (request.type === "drain" || request.type === "restore") return { action: request.type, target: request.cluster };
  return request.type === "repair" ? { action: "repair", target: request.code } : { action: "edit" };
}

/** Every write goes through this, so that --read-only and each user's rights are enforced in one place. */
export function writerFor(view: View) {
  const {
    console: {
      options: { writer, tester, probesRefused = "" },
      live,
    },
    rights,
  } = view;
  if (!writer || !live)
    throw new ExpectedError(live ? msg("This console is read-only.") : msg("A snapshot is read-only."), {
      status: 403,
      nextStep: live && msg("Start it without --read-only to make changes."),
    });
  rights.demandConfirmed();
  const actor: Actor = rights.viewer ?? operatorOf(live);
  const recordedName = once(async () => rights.viewer?.name ?? (await userOf(actor.hub)) ?? actor.name);

  /** The actor, with their writes going into the history. */
  async function actingOn(id: ServiceId, purpose: Purpose): Promise<Actor> {
    const notes = view.console.notes;
    const user = notes && (await recordedName());
    return { ...actor, wrote: (write) => notes?.note(recordOfWrite(id, write, { ...purpose, user }, Date.now())) };
  }

  async function authorOf(request: ChangeRequest): Promise<Author> {
    const id = idOfRequest(request);
    await view.kindsOf(id);
    const sources = request.type === "create" && request.form.createService ? WORKLOAD_KINDS : [];
    if (request.type === "create")
      await rights.demand(
        ...(["Service", ...sources] as const).map((kind): Right => ({ verb: "list", kind, namespace: id.namespace })),
      );
    // If the service exists, its export may be in a namespace that the user may not see. `find` checks that.
    else if (view.console.monitor.named(id).some(({ flow }) => flow.id.kind === id.kind)) await view.find(id);
    const { all } = await view.listable();
    return {
      ...(await actingOn(id, purposeOf(request))),
      ownRights: rights.viewer !== undefined,
      hidden: await view.hiddenMembers(),
      maySee: (namespace) => all || namespace === id.namespace,
      recordedAs: request.type === "drain" ? await recordedName() : undefined,
      flows: () => view.console.monitor.all().map(({ flow }) => flow),
    };
  }

  async function syncable(asked: Asked): Promise<Asked> {
    if (!rights.viewer) return asked;
    const { id, hidden } = await view.find(asked);
    const { sync } = await view.denials(id, hidden);
    if (sync) throw forbidden(sync);
    return id;
  }

  /** A preview shows the addresses of every provider, so a test of a service needs all its members to be visible. */
  async function testing(id: ServiceId) {
    if (!tester) throw new ExpectedError(probesRefused, { status: 403 });
    const [hidden] = (await view.find(id)).hidden;
    if (hidden) throw forbidden(describeLack(proxyTo(hidden)));
    return { tester, caller: { ...actor, ownRights: rights.viewer !== undefined, recordedAs: await recordedName() } };
  }

  return {
    async previewTraffic(id: ServiceId) {
      const { tester, caller } = await testing(id);
      return tester.preview(id, caller);
    },
    async testTraffic(run: TrafficRun) {
      const { tester, caller } = await testing(run.id);
      return tester.run(run, caller);
    },
    async cancelTraffic(run: TrafficRun) {
      const { tester, caller } = await testing(run.id);
      await tester.cancel(run, caller);
    },
    review: async (request: ChangeRequest) => writer.changes.review(request, await authorOf(request)),
    commit: async (request: ChangeRequest, signature: string, ticked: string[]) =>
      writer.changes.commit(request, await authorOf(request), signature, ticked),
    batch: (action: BatchAction) =>
      writer.batch(action, { authorOf, syncable, sightDrain: (change, id) => sightDrain(view, change, id) }),
    drainTargets: (change: DrainChange) => drainTargets(view, change),
    async repairOffers(ids: ServiceId[]) {
      const found = await Promise.all(ids.map((id) => view.find(id).catch(ignoreExpected)));
      return repairOffers(found.flatMap((each) => each?.seen ?? []));
    },
    previewSync: async (asked: Asked, intent: Intent, adopt: boolean) =>
      writer.sync.preview(await syncable(asked), intent, adopt),
    async applySync(asked: Asked, intent: Intent, agreed: string[], adopt: boolean) {
      const id = await writer.sync.identify(await syncable(asked));
      return writer.sync.apply(id, intent, agreed, await actingOn(id, { action: "edit" }), adopt);
    },
  };
}
