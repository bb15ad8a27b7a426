import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

/** Gives Fairlead a line of its own to each member. One that is cut hides the member from Fairlead, and from nobody else. */
export async function linesToMembers(lab) {
  const config = JSON.parse(readFileSync(lab.kubeconfig, "utf8"));
  const hidden = new Set();
  const open = new Map();
  for (const { name, cluster } of config.clusters.filter((each) => lab.members.includes(each.name))) {
    const line = createServer((near) => {
      if (hidden.has(name)) return near.destroy();
      open.set(near, name);
      pipeline(near, connect(lab.portOf(name), "127.0.0.1"), near, () => open.delete(near));
    });
    await once(line.listen(0, "127.0.0.1").unref(), "listening");
    cluster.server = `https://127.0.0.1:${line.address().port}`;
  }
  const kubeconfig = join(lab.folder, "lines.config");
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
