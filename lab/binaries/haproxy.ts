import { ExpectedError, messageOf } from "@/server/expected-error";
import { findHaproxy } from "@/server/gateway/haproxy/program";
import { installWithApt } from "./apt";

/** Finds HAProxy where the gateway does, and installs it if need be. Returns its path. */
export async function ensureHaproxy(): Promise<string> {
  const { program } = await findHaproxy()
    .catch(() => {
      installWithApt("haproxy");
      return findHaproxy();
    })
    .catch((error) => {
      throw new ExpectedError(`${messageOf(error)} The lab can install it only as root, with apt.`, {
        nextStep: "Install HAProxy 2.6 or later: `sudo apt-get install haproxy`, or `brew install haproxy`.",
      });
    });
  return program;
}
