import { join } from "node:path";
import type { LabCredentials } from "./credentials";

export function etcdFlags(folder: string, port: number, peerPort: number): string[] {
  const [client, peer] = [`http://127.0.0.1:${port}`, `http://127.0.0.1:${peerPort}`];
  return [
    `--data-dir=${join(folder, "etcd")}`,
    "--unsafe-no-fsync",
    `--listen-client-urls=${client}`,
    `--advertise-client-urls=${client}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
  ];
}

export const apiserverFlags = (
  name: string,
  index: number,
  port: number,
  etcdPort: number,
  { files }: LabCredentials,
) => [
  `--etcd-servers=http://127.0.0.1:${etcdPort}`,
  `--etcd-prefix=/${name}`,
  "--bind-address=127.0.0.1",
  "--advertise-address=127.0.0.1",
  `--secure-port=${port}`,
  "--endpoint-reconciler-type=none",
  `--tls-cert-file=${files.serverCert}`,
  `--tls-private-key-file=${files.serverKey}`,
  `--client-ca-file=${files.clientCert}`,
  `--token-auth-file=${files.tokens}`,
  "--authorization-mode=RBAC",
  "--service-account-issuer=https://lab.test",
  `--service-account-key-file=${files.signingKey}`,
  `--service-account-signing-key-file=${files.signingKey}`,
  `--service-cluster-ip-range=10.${96 + index}.0.0/16,fd00:${96 + index}::/112`,
  // These need controllers, and the lab runs none.
  "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
];
