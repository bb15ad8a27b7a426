import { join } from "node:path";
import { ExpectedError } from "@/server/expected-error";
import { installFromCondaForge } from "./conda";
import { envtestArchive, installArchive } from "./envtest";
import { cacheFolder, findProgram, pathFolders } from "./find";

const condaPrefix = () => join(cacheFolder(), "conda");
const envtestFolder = () => join(cacheFolder(), "envtest");

export const findKubernetesProgram = (name: string) =>
  findProgram(name, [process.env.KUBEBUILDER_ASSETS, ...pathFolders(), join(condaPrefix(), "bin"), envtestFolder()]);

function find() {
  const [etcd, apiserver] = ["etcd", "kube-apiserver"].map(findKubernetesProgram);
  return etcd && apiserver ? { etcd, apiserver } : undefined;
}

async function installFromEnvtest(): Promise<void> {
  let shown = -1;
  await installArchive(envtestArchive(), envtestFolder(), (percent) => {
    if (Math.floor(percent / 10) > shown) console.error(`Downloading etcd and kube-apiserver: ${percent}%`);
    shown = Math.floor(percent / 10);
  });
}

/** Finds etcd and kube-apiserver, and installs them into our cache if need be. */
export async function ensureKubernetes() {
  if (!find()) installFromCondaForge(condaPrefix(), ["etcd", "kubernetes-server=1.34"]);
  if (!find()) await installFromEnvtest();
  const found = find();
  if (!found)
    throw new ExpectedError("etcd and kube-apiserver could not be installed.", {
      nextStep: "Put both in a folder, and name it in KUBEBUILDER_ASSETS.",
    });
  return found;
}
