import { complain } from "@/server/cli/terminal";
import { failureOf } from "@/server/expected-error";
import { ensureTestBrowser } from "./chromium";
import { ensureHaproxy } from "./haproxy";
import { ensureKubernetes } from "./kubernetes";

try {
  await ensureKubernetes();
  ensureTestBrowser();
  await ensureHaproxy();
} catch (error) {
  complain(failureOf(error));
  process.exitCode = 1;
}
