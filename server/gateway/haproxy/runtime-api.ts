import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { chunk } from "es-toolkit";
import { getOrCreate } from "@/core/util/collections";
import { ExpectedError, throwAsExpected } from "../../expected-error";
import { CHECKS, type Server } from "./config";

const TIMEOUT_MS = 10_000;
/** A line must fit HAProxy's buffer of 16 kB. */
const COMMANDS_PER_LINE = 40;
const RUNNING = "2";
const FORCED_MAINTENANCE = 1;

export interface ServerState {
  up: boolean;
  enabled: boolean;
  weight: number;
}

/** By proxy, then by server. */
export type ServerStates = Map<string, Map<string, ServerState>>;

/** Returns the lines that HAProxy answered with. */
export async function send(socket: string, commands: string[]): Promise<string[]> {
  const answers: string[] = [];
  for (const line of chunk(commands, COMMANDS_PER_LINE)) {
    const connection = connect(socket).setTimeout(TIMEOUT_MS);
    connection.on("timeout", () => connection.destroy(new Error("HAProxy does not answer.")));
    connection.write(`${line.join(";")}\n`);
    answers.push(await text(connection).catch(throwAsExpected));
  }
  return answers.flatMap((answer) => answer.split("\n")).filter(Boolean);
}

export async function readServers(socket: string): Promise<ServerStates> {
  const [format, , ...rows] = await send(socket, ["show servers state"]);
  if (format !== "1") throw new ExpectedError(`HAProxy did not list its servers: ${format ?? "no answer"}.`);
  const states: ServerStates = new Map();
  for (const row of rows) {
    const [, proxy = "", , name = "", , operation, administration, weight] = row.split(" ");
    getOrCreate(states, proxy, () => new Map()).set(name, {
      up: operation === RUNNING,
      enabled: (Number(administration) & FORCED_MAINTENANCE) === 0,
      weight: Number(weight),
    });
  }
  return states;
}

/** Brings a proxy's servers to those wanted, additions first. Returns what HAProxy refused. */
export async function changeServers(
  socket: string,
  proxy: string,
  wanted: Server[],
  current: ReadonlyMap<string, ServerState> = new Map(),
): Promise<string | undefined> {
  const changes = wanted.flatMap(({ name, address, weight }) => {
    const [id, state] = [`${proxy}/${name}`, current.get(name)];
    return [
      ...(state ? [] : [`add server ${id} ${address} weight ${weight} ${CHECKS}`]),
      ...(state && state.weight !== weight ? [`set server ${id} weight ${weight}`] : []),
      ...(state?.enabled ? [] : [`enable health ${id}`, `enable server ${id}`]),
    ];
  });
  const answers = await send(socket, changes);
  const names = new Set(wanted.map(({ name }) => name));
  // A server with connections is not deleted. It gets no new ones, and a later call deletes it.
  await send(
    socket,
    [...current.keys()]
      .filter((name) => !names.has(name))
      .flatMap((name) => [`disable server ${proxy}/${name}`, `del server ${proxy}/${name}`]),
  );
  return answers.find((answer) => !answer.startsWith("New server registered"));
}
