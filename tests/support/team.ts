import { serveFairlead } from "@/lab/fairlead";
import { freePorts } from "@/lab/processes/ports";

const SESSION_SECRET = "the same for every replica of a test";

/** Starts a console that requires a sign-in. If the lab has an OIDC provider, the console offers it too. */
export async function serveTeam(lab, { args = [], env = {}, host = "127.0.0.1", publicUrl } = {}) {
  const [port] = await freePorts(1);
  const url = publicUrl ?? `http://${host}:${port}`;
  const client = await lab.oidc?.register(url);
  const signIn = client
    ? [...client.flags, ...(args.includes("--sign-in") ? [] : ["--sign-in", "token,oidc"])]
    : ["--sign-in", "token"];
  const server = await serveFairlead(
    lab.processes,
    ["--kubeconfig", lab.kubeconfig, "--port", String(port), "--no-engine", ...signIn, ...args],
    { FAIRLEAD_SESSION_SECRET: SESSION_SECRET, ...client?.env, ...env },
  );
  return { ...server, url };
}

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });
