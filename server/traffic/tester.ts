import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { ServiceId } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import type { Flow } from "@/core/flow/types";
import { msg, type Text } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { ownerOf } from "@/core/plan/ownership";
import { trafficResult, untested } from "@/core/report/traffic";
import { eventOf } from "@/core/traffic/event";
import type { PodSettings } from "@/core/traffic/pod";
import type { TrafficTest } from "@/core/traffic/record";
import type { ProbeOutcome, TrafficPreview, TrafficRun } from "@/core/traffic/request";
import { describeLack, type Right } from "../access/rights";
import { reasonFor } from "../change/reason";
import { ExpectedError, errorOf, failureOf, ignoreExpected, isExpected } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { withReadStatus } from "../fleet/fleet";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { objectPath } from "../kube/paths";
import { until } from "../timing";
import { type Caller, carrierTo, demandRights, firstLacked } from "./carrier";
import { draftProbe, type Probe } from "./probe";
import { removeProbe, runProbe } from "./run-probe";
import { sweep } from "./sweep";
import { loggingFor } from "./write-log";

const LOAD_TIMEOUT_MS = 20_000;
const AT_ONCE = 10;

export type TesterSettings = Pick<PodSettings, "image" | "timeoutMs">;

const CANCELLED = msg("It was cancelled.");
const CHANGED = msg("The endpoints have changed since the preview, so no Pod was started.");

/** Previews, runs and cancels traffic tests, for the page and the CLI alike. */
export class Tester {
  private readonly running = new Set<{ key: string; cancel: AbortController; ended: Promise<unknown> }>();

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly settings: TesterSettings,
  ) {}

  /** Writes nothing. It covers every consumer, unless one is given. */
  async preview(id: ServiceId, caller: Caller, only?: string): Promise<TrafficPreview> {
    const testId = randomBytes(5).toString("hex");
    const { flow, prepare } = await this.load(id, testId, caller);
    const { consumers } = flow.declaration;
    const recording: Right = { verb: "create", kind: "Event", namespace: id.namespace };
    const unrecorded = (await firstLacked(caller.hub, [recording]).catch(ignoreExpected)) && [
      sentences(describeLack(recording), msg("The result will be shown to you, and not recorded.")),
    ];
    const probes = await pLimit(AT_ONCE).map(only ? [only] : consumers, (cluster) =>
      prepare(cluster).then(
        ({ preview }) => ({ ...preview, notes: [...(unrecorded ?? []), ...preview.notes] }),
        (error) => (isExpected(error) ? { cluster, blocked: failureOf(error) } : Promise.reject(error)),
      ),
    );
    return { testId, probes };
  }

  /** A promise for each consumer, which never rejects. It settles once the Pod is removed and the result recorded. */
  run({ id, testId, consents }: TrafficRun, caller: Caller): Promise<ProbeOutcome>[] {
    const cancel = new AbortController();
    setMaxListeners(0, cancel.signal);
    const [loading, paced] = [this.load(id, testId, caller), pLimit(AT_ONCE)];
    const outcomes = consents.map(({ cluster, signature }) =>
      paced(async () => {
        const { flow, prepare } = await loading;
        const probe = await prepare(cluster);
        if (probe.preview.signature !== signature) throw new ExpectedError(CHANGED);
        return this.carryOut(flow, probe, caller, cancel.signal);
      }).catch((error) => ({
        ...untested(cluster, { message: reasonFor(`testing ${serviceTopic(id)}`, error) }, Date.now()),
        warnings: [],
      })),
    );
    const test = { key: keyOf(testId, caller), cancel, ended: Promise.allSettled([loading, ...outcomes]) };
    this.running.add(test);
    void test.ended.then(() => this.running.delete(test));
    return outcomes;
  }

  /** Another replica may be running the test. It is then ended by deleting its Pods, as far as the user may. */
  async cancel({ id, testId, consents }: TrafficRun, caller: Caller): Promise<void> {
    const own = [...this.running].filter(({ key }) => key === keyOf(testId, caller));
    for (const { cancel } of own) cancel.abort();
    if (own.length > 0) return;
    const { prepare } = await this.load(id, testId, caller);
    const wrote = loggingFor(this.fleet, caller, serviceTopic(id));
    await pLimit(AT_ONCE).map(consents, ({ cluster }) =>
      prepare(cluster).then((probe) => removeProbe(probe, wrote), ignoreExpected),
    );
  }

  /** Cancels every test, and waits for its Pods to be removed. */
  async stop(): Promise<void> {
    for (const { cancel } of this.running) cancel.abort();
    await Promise.all([...this.running].map(({ ended }) => ended));
  }

  private async load(id: ServiceId, testId: string, caller: Caller) {
    const { fleet, settings } = this;
    const service = serviceTopic(id);
    const read = () =>
      withReadStatus(fleet, (reader) => {
        const flow = diagnoseOnce(fleet, id, 0, reader).find((each) => each.flow.id.kind === id.kind)?.flow;
        const drafts = flow?.consumers.map(
          (consumer) => [consumer.cluster, draftProbe(flow, consumer, { ...settings, testId })] as const,
        );
        return { flow, drafts: new Map(drafts) };
      });
    let seen = read();
    const hasLoaded = () => {
      seen = read();
      return !seen.loading;
    };
    if (seen.loading) await until(hasLoaded, LOAD_TIMEOUT_MS, 100);
    const problem = fleet.hubProblem(service);
    if (problem) throw errorOf(problem);
    const { flow, drafts } = seen.result;
    if (!flow)
      throw new ExpectedError(msg("There is no {kind} {service}.", { kind: id.kind, service }), { status: 404 });
    if (drafts.size === 0) throw new ExpectedError(msg("{service} has no consumer to test from.", { service }));
    const prepare = async (cluster: string): Promise<Probe> => {
      const draft = drafts.get(cluster);
      if (!draft) throw new ExpectedError(msg("{cluster} is not a consumer of {service}.", { cluster, service }));
      if (typeof draft !== "function") throw draft;
      const carrier = await carrierTo(fleet, caller, flow, cluster);
      await demandRights(caller, carrier);
      return draft(carrier);
    };
    return { flow, prepare };
  }

  private async carryOut(flow: Flow, probe: Probe, caller: Caller, signal: AbortSignal): Promise<ProbeOutcome> {
    const { consumer, circumstances } = probe.plan;
    const wrote = loggingFor(this.fleet, caller, serviceTopic(flow.id));
    await sweep(probe.carrier, ownerOf(flow).owner ?? "", wrote);
    if (signal.aborted) throw new ExpectedError(CANCELLED);
    const { observed, warning } = await runProbe(probe, this.settings.timeoutMs, signal, wrote);
    const warnings = warning ? [warning] : [];
    if (!observed) return { ...untested(consumer, { message: CANCELLED }, Date.now()), warnings };
    const test: TrafficTest = { version: 1, consumer, by: caller.recordedAs, ...circumstances, ...observed };
    const at = Date.now();
    await caller.hub
      .request("POST", objectPath("Event", flow.id.namespace), { body: eventOf(flow, test, at) })
      .catch((error) => warnings.push(notRecorded(reasonFor("recording a traffic test", error))));
    return { ...trafficResult(test, at), warnings };
  }
}

const keyOf = (testId: string, { name }: Caller) => `${testId} ${name}`;

const notRecorded = (reason: Text) =>
  msg("The result was not recorded, so neither the pages nor the history show it. {reason}", { reason });
