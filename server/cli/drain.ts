import { type Command, Option } from "commander";
import { countBy, partition, uniq } from "es-toolkit";
import type { Planned } from "@/core/change/batch";
import type { DrainChange } from "@/core/change/types";
import { serviceTopic } from "@/core/fleet/topics";
import { warningKeys } from "@/core/form/proposal";
import { inLanguage } from "@/core/language/text";
import { printable } from "@/core/util/printable";
import { Changes } from "../change/changes";
import { DEFAULT_PATIENCE_MS } from "../change/follow";
import { writingWith } from "../change/writing";
import { Console } from "../console/console";
import { View } from "../console/view";
import { writerFor } from "../console/writer";
import { ExpectedError } from "../expected-error";
import { LiveFleet } from "../fleet/live-fleet";
import type { HistoryRecord } from "../history/records";
import { SyncControl } from "../sync/control";
import { checkViaWorks } from "./check-via-works";
import { confirm } from "./confirm";
import { Subcommand } from "./environment";
import { formatPlanned, formatResult, formatSkipped } from "./format-drain";
import { addToHistory } from "./history-file";
import {
  type ConnectFlags,
  collectList,
  parseDuration,
  parseServiceName,
  routesFrom,
  withConnectFlags,
} from "./options";
import { type StateFlags, stateDirOption } from "./state-option";
import { counted, note } from "./terminal";

interface Flags extends ConnectFlags, StateFlags {
  dryRun?: true;
  yes?: true;
  timeout: number;
  include?: string[];
  includeAll?: true;
}

type Writer = ReturnType<typeof writerFor>;

/** Prints the preview. It gives the services to change, and how many others need a change that they will not get. */
async function preview(writer: Writer, change: DrainChange, { include = [], includeAll, dryRun }: Flags) {
  const { ids, scope, incomplete } = await writer.drainTargets(change);
  const stranger = include.find((name) => !ids.some((id) => serviceTopic(id) === name));
  if (stranger) throw new ExpectedError(`--include names ${stranger}, which ${change.cluster} does not provide.`);
  const items = inLanguage(await Promise.all(writer.batch(change).review(ids)));
  const [planned, unaccepted] = partition(
    items.filter((item): item is Planned => item.skipped === undefined),
    // A restore only undoes what was asked for before, so the one question covers its warnings.
    (item) =>
      warningKeys(item.checks).length === 0 ||
      change.type === "restore" ||
      includeAll === true ||
      include.includes(serviceTopic(item.id)),
  );
  const skipped = [
    ...items.filter((item) => item.skipped !== undefined),
    ...unaccepted.map((item) => ({
      id: item.id,
      needless: false,
      skipped: `${item.checks
        .filter(({ severity }) => severity === "warning")
        .map(({ message }) => message)
        .join(" ")} To go ahead all the same, add --include ${serviceTopic(item.id)}.`,
    })),
  ];
  for (const item of planned) console.log(formatPlanned(item, dryRun === true));
  for (const { id, skipped: reason, needless } of skipped) console.log(formatSkipped(id, reason, needless));
  for (const caveat of uniq([scope, ...planned.map((item) => item.caveat)])) if (caveat) note(`Warning: ${caveat}`);
  return { planned, incomplete, refused: skipped.filter(({ needless }) => !needless).length };
}

/** Returns whether all that was asked for has taken effect. */
async function carryOut(writer: Writer, change: DrainChange, flags: Flags): Promise<boolean> {
  const { planned, incomplete, refused } = await preview(writer, change, flags);
  const coversAll = refused === 0 && !incomplete;
  const cluster = printable(change.cluster);
  if (flags.dryRun) note("This was a dry run: nothing was written.");
  if (planned.length === 0)
    console.log(
      `There is nothing to ${change.type} for ${cluster}${refused > 0 ? ` but the ${refused} skipped` : ""}.`,
    );
  // A restore removes the record, so a second run cannot tell which services the first left pending.
  if (planned.length === 0 && change.type === "restore")
    note("Its endpoints were not checked. Run fairlead diagnose to see whether they have arrived.");
  if (flags.dryRun || planned.length === 0) return flags.dryRun === true || coversAll;
  const question =
    change.type === "drain"
      ? `Drain ${cluster} from ${counted(planned.length, "service")}?`
      : `Restore ${cluster} to ${counted(planned.length, "service")}?`;
  if (!flags.yes && !(await confirm(question))) {
    note("Nothing was written.");
    return false;
  }
  const consents = planned.map((item) => ({ ...item, scope: [], ticked: warningKeys(item.checks) }));
  console.log();
  const results = await Promise.all(
    writer
      .batch(change)
      .commit(consents, flags.timeout)
      .map(async (each) => {
        const result = inLanguage(await each);
        console.log(formatResult(result));
        return result.outcome;
      }),
  );
  const counts = { ...countBy(results, (outcome) => outcome), ...(refused > 0 && { skipped: refused }) };
  const tally = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`\n${tally.join(", ")}.`);
  return coversAll && results.every((outcome) => outcome === "done" || outcome === "written");
}

/** It runs a console without pages, so that the command and the button share every step. */
async function run(change: DrainChange, flags: Flags): Promise<void> {
  const fleet = new LiveFleet(routesFrom(flags));
  const writing = writingWith(new SyncControl(fleet, { graceMs: 0 }), new Changes(fleet));
  const written: HistoryRecord[] = [];
  const active = new Console(fleet, {
    graceMs: 0,
    writer: writing,
    notes: { note: (record) => void written.push(record) },
  });
  try {
    await checkViaWorks(fleet, flags);
    const succeeded = await carryOut(writerFor(new View(active, active.rightsOf(undefined))), change, flags);
    process.exitCode = succeeded ? 0 : 1;
  } finally {
    await addToHistory(written, flags, fleet.routes);
    await active.close();
    fleet.close();
    fleet.routes.close();
  }
}

const command = (type: DrainChange["type"], description: string, withOwnFlags = (base: Command) => base) =>
  withConnectFlags(
    withOwnFlags(
      new Subcommand(type)
        .description(description)
        .argument("<cluster>", "the member's name in Karmada")
        .option("--dry-run", "show the preview with its diffs, and write nothing")
        .option("--yes", "write without asking")
        .addOption(
          new Option("--timeout <time>", "how long to wait while no service takes effect")
            .argParser(parseDuration)
            .default(DEFAULT_PATIENCE_MS, `${DEFAULT_PATIENCE_MS / 1000}s`),
        )
        .addOption(stateDirOption()),
    ),
  ).action((cluster, flags) => run({ type, cluster }, flags));

const collectServices = (text: string, previous: string[] = []) => [
  ...previous,
  ...collectList(text).map((name) => serviceTopic(parseServiceName(name))),
];

export const drainCommand = () =>
  command("drain", "take a cluster's endpoints out of the other clusters; exits 1 if any may remain", (base) =>
    base
      .option("--include <namespace/name>", "drain this service in spite of its warnings; repeatable", collectServices)
      .option("--include-all", "drain every service in spite of its warnings"),
  );

export const restoreCommand = () =>
  command("restore", "put a drained cluster back; exits 1 if its endpoints are not seen to return");
