import { CONTROL_PLANE, type LabOptions, MEMBERS, setUpLab } from "./lab";
import { type Servers, startServers } from "./servers";

/** An apiserver reads its tokens only when it starts, so this lists every user that a test asks for. */
const USERS = ["console", "editor", "outsider", "reader", "watcher"] as const;
type User = (typeof USERS)[number];

/** Many servers share the CPU with the tests. With one thread each and fewer collections, they use a third less of it. */
const FRUGAL_GO = { GOMAXPROCS: "1", GOGC: "300" };

let started: Promise<Servers<User>> | undefined;
let inUse = false;
/** For each cluster that has been started, the function that puts its keys in etcd back as they were then. */
const resets = new Map<string, () => Promise<void>>();

/**
 * Like `startLab`, but on apiservers that last as long as this process, because each takes seconds of CPU to start.
 * The lab finds them as they were when they first started, whatever the previous one did to them.
 */
export async function startSharedLab(options: Omit<LabOptions<User>, "karmada"> = {}) {
  started ??= startServers({ members: MEMBERS, karmada: true, users: USERS, oidc: true, env: FRUGAL_GO });
  const servers = await started;
  if (inUse) throw new Error("The shared apiservers serve one lab at a time. Close the previous lab first.");
  inUse = true;
  const { processes } = servers;
  servers.oidc?.forget();
  return setUpLab(options, {
    ...servers,
    oidc: options.oidc ? servers.oidc : undefined,
    async prepare(name, api) {
      const reset = resets.get(name);
      if (reset) {
        processes.signal(name, "SIGCONT");
        await reset();
        if (!processes.isRunning(name)) await servers.startApiserver(name, api);
      } else {
        await servers.prepare(name, api);
        resets.set(name, await servers.keysOf(name).save());
      }
    },
    async close() {
      await processes.stopAllExcept(["etcd", CONTROL_PLANE, ...MEMBERS]);
      inUse = false;
    },
  });
}
