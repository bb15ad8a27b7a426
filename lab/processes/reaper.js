// Ends the lab's processes and removes its folder once the process that started the lab has ended, however it ended.
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";

const pids = new Set();
for await (const line of createInterface({ input: process.stdin })) {
  if (line.startsWith("+")) pids.add(Number(line.slice(1)));
  else pids.delete(Number(line.slice(1)));
}
for (const pid of pids) {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
rmSync(process.argv[2], { recursive: true, force: true, maxRetries: 10 });
