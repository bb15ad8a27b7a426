import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

/**
 * Gives Fairlead its own TCP relay to each member. Cutting one hides that member from Fairlead, and from nobody else.
 */
export async function relaysToMembers(lab) {
  const config = JSON.parse(readFileSync(lab.kubeconfig, "utf8"));
  const hidden = new Set();
  const open = new Map();
  for (const { name, cluster } of config.clusters.filter((each) => lab.members.includes(each.name))) {
    const relay = createServer((near) => {
      if (hidden.has(name)) return near.destroy();
      open.set(near, name);
      pipeline(near, connect(lab.portOf(name), "127.0.0.1"), near, () => open.delete(near));
    });
    await once(relay.listen(0, "127.0.0.1").unref(), "listening");
    cluster.server = `https://127.0.0.1:${relay.address().port}`;
  }
  const kubeconfig = join(lab.folder, "relays.config");
  writeFileSync(kubeconfig, JSON.stringify(config));
  return {
    flags: ["--kubeconfig", kubeconfig, ...lab.members.flatMap((name) => ["--member", `${name}=${name}`])],
    hidden,
    hide(member) {
      hidden.add(member);
      for (const [socket, name] of open) if (name === member) socket.destroy();
    },
    reveal: (member) => hidden.delete(member),
  };
}
