import { Session } from "node:inspector/promises";

/** The milliseconds that this thread spends in the files that match, and in all that they call, while `work` runs. */
export async function timeWithin(files: RegExp, work: () => Promise<unknown>): Promise<number> {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  await work();
  const { nodes, samples = [], timeDeltas = [] } = (await session.post("Profiler.stop")).profile;
  session.disconnect();
  // A node comes after its parent.
  const within = new Set<number>();
  for (const { id, callFrame, children = [] } of nodes)
    if (within.has(id) || files.test(callFrame.url)) for (const each of [id, ...children]) within.add(each);
  return samples.reduce((total, id, index) => total + (within.has(id) ? (timeDeltas[index] ?? 0) : 0), 0) / 1000;
}
