import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { extract } from "tar";
import { ExpectedError, messageOf } from "@/server/expected-error";

const VERSION = "v1.34.1";

/** SHA-512, from envtest-releases.yaml in kubernetes-sigs/controller-tools. */
const CHECKSUMS: Record<string, string> = {
  "darwin-amd64":
    "d9e0464dc1708c36ab41147b5e364c8b8e201eafc14c299dcbe58ebeaa82c651b8e834647167a951ded8c6d08c616aadbae1673a54743f9c8fa15a278c78c0c0",
  "darwin-arm64":
    "43d7c10b74100d20044df7c73be03e26f8243a9cb7c1d3035e581ee7bb0c7ffcaf759b9e182186b5bb2f47d1608835414ca443181a02d9ecb6c9cf04b43e3809",
  "linux-amd64":
    "c5e7c237ae18a8c65d0df1214b864ecd19aa9ff4f1383dbd477c202546d778c0f74efe15750ec38f57d8de26ba17cd62f404446cdd3c975399a5d4589de35cdd",
  "linux-arm64":
    "bf13d2456183e66d084e28e1c9eed6a408fb77a06d8d1fd0461a7d9bc0c90b63d29ea67870b28f80d1f992acb026007d6f43987753c859c81d6a78bc1ca2c903",
};

export interface Archive {
  url: string;
  sha512: string;
}

export function envtestArchive(): Archive {
  const platform = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
  const sha512 = CHECKSUMS[platform];
  if (!sha512)
    throw new ExpectedError(`The lab has no etcd and kube-apiserver for ${platform}.`, {
      nextStep: "Put both in a folder, and name it in KUBEBUILDER_ASSETS.",
    });
  return {
    sha512,
    url: `https://github.com/kubernetes-sigs/controller-tools/releases/download/envtest-${VERSION}/envtest-${VERSION}-${platform}.tar.gz`,
  };
}

/** Downloads the archive, and unpacks it into `folder` only if its checksum is right. */
export async function installArchive(
  { url, sha512 }: Archive,
  folder: string,
  onProgress: (percent: number) => void,
): Promise<void> {
  const nextStep = "Check the network, or put etcd and kube-apiserver in a folder and name it in KUBEBUILDER_ASSETS.";
  await mkdir(folder, { recursive: true });
  const file = join(folder, `download-${process.pid}.tar.gz`);
  const hash = createHash("sha512");
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const total = Number(response.headers.get("content-length"));
    let received = 0;
    await pipeline(
      response.body as unknown as AsyncIterable<Uint8Array>,
      async function* (chunks) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          received += chunk.length;
          if (total) onProgress(Math.floor((100 * received) / total));
          yield chunk;
        }
      },
      createWriteStream(file),
    );
    if (hash.digest("hex") !== sha512) throw new Error("its checksum is wrong");
    await extract({ file, cwd: folder, strip: 2 });
  } catch (error) {
    throw new ExpectedError(`${url} could not be installed: ${messageOf(error)}.`, { nextStep });
  } finally {
    await rm(file, { force: true });
  }
}
