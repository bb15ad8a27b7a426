import { complain } from "@/server/cli/terminal";
import { failureOf } from "@/server/problem";
import { ensureChromium } from "./chromium";
import { ensureHaproxy } from "./haproxy";
import { ensureKubernetes } from "./kubernetes";

try {
  await ensureKubernetes();
  ensureChromium();
  await ensureHaproxy();
} catch (error) {
  complain(failureOf(error));
  process.exitCode = 1;
}
