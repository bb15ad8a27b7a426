import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ensureHaproxy } from "@/lab/binaries/haproxy";
import { freePorts } from "@/lab/processes/ports";
import { FAILURES_PER_MINUTE } from "@/server/auth/attempts";
import { builtActions, callOf } from "../support/build";
import { useLab } from "../support/lab";
import { bearer, serveTeam } from "../support/team";
import { PAGE, Visitor } from "../support/visitor";

const lab = useLab({ members: [], oidc: true });
const visitor = (options) => new Visitor(origin, { ca: lab.credentials.server.cert, ...options });
let origin = "";

// Balances over two replicas. With X-Rewrite-Host, it replaces Host by the replica's own address, as some proxies do by
// default.
const configuration = (port, pem, [first, second]) => `
defaults
  mode http
  timeout connect 30s
  timeout client 60s
  timeout server 60s
frontend tls
  bind 127.0.0.1:${port} ssl crt ${pem}
  option forwardfor
  http-request set-header X-Forwarded-Proto https
  use_backend rewriting if { req.hdr(X-Rewrite-Host) -m found }
  default_backend replicas
backend replicas
  balance roundrobin
  option httpchk GET /readyz
  server first ${first} check inter 30s
  server second ${second} check inter 30s
backend rewriting
  http-request set-header Host ${second}
  server second ${second}
`;

beforeAll(async () => {
  const haproxy = await ensureHaproxy();
  const [port] = await freePorts(1);
  origin = `https://127.0.0.1:${port}`;
  const replicas = await Promise.all([1, 2].map(() => serveTeam(lab, { publicUrl: origin, args: ["--trust-proxy"] })));
  for (const replica of replicas) await new Visitor(replica.origin).waitFor("/readyz");
  const [pem, file] = ["haproxy.pem", "haproxy.cfg"].map((name) => join(lab.folder, name));
  writeFileSync(pem, `${lab.credentials.server.cert}\n${lab.credentials.server.key}`);
  writeFileSync(
    file,
    configuration(
      port,
      pem,
      replicas.map((replica) => new URL(replica.origin).host),
    ),
  );
  lab.processes.start("haproxy", haproxy, ["-db", "-f", file]);
  await visitor().waitFor("/readyz");
});

test("a sign-in begins on one replica, ends on the other and holds on both, in Secure cookies", async () => {
  const user = visitor();
  const { location, headers } = await user.signInAs("developer", "/matrix?q=cart");
  expect(location).toBe(`${origin}/matrix?q=cart`);
  expect(headers["set-cookie"]).toContainEqual(
    expect.stringMatching(/^__Host-fairlead_session\.0=[^;]+; Max-Age=\d+; Path=\/; HttpOnly; Secure; SameSite=Lax$/),
  );
  expect(headers["strict-transport-security"]).toMatch(/^max-age=/);
  expect([await user.status("/matrix", PAGE), await user.status("/matrix", PAGE)]).toEqual([200, 200]);
  expect(await user.status("/matrix", { Origin: origin.replace("https:", "http:") })).toBe(403);
});

test.each([
  ["passes Host on", {}],
  ["rewrites Host", { "X-Rewrite-Host": "1" }],
])("an action writes and the event stream tells of it, where the proxy %s", async (_, route) => {
  const app = await (await lab.deploy()).share({ providers: [], consumers: [], gate: false });
  const user = visitor();
  await user.post("/auth/sign-in", { token: lab.credentials.tokens.admin }, route);
  const call = async (name, input, page) => {
    const action = builtActions().find((each) => each.name === name);
    return (await user.send(page ?? action.path, { ...callOf(action, input), Origin: origin, ...route })).body;
  };
  const request = { type: "delete", id: { ...app.id, kind: "MultiClusterService" } };
  // The matrix lacks this action, so Next.js passes it on to a page that has it.
  const review = () => call("reviewChange", request, "/matrix");
  await expect.poll(review).toContain('"verb":"delete"');
  const { value } = JSON.parse(/^\w+:(\{"value".*)$/m.exec(await review())[1]);
  const stream = await user.stream(route);
  const commit = { request, signature: value.signature, ticked: value.checks.map(({ key }) => key) };
  expect(await call("commitChange", commit)).toContain('"status":"done"');
  await expect.poll(() => stream.events).toContain(`${app.id.namespace}/cart`);
  await expect.poll(() => lab.hub.get("MultiClusterService", app.id.namespace, "cart")).toBeUndefined();
  stream.destroy();
});

test("failures count against the address that the proxy saw, whatever the client claims", async () => {
  const oneReplica = { "X-Rewrite-Host": "1" };
  const statuses = await Promise.all(
    Array.from({ length: FAILURES_PER_MINUTE + 3 }, (_, index) =>
      visitor().status("/", { ...oneReplica, ...bearer(`wrong-${index}`), "X-Forwarded-For": `192.0.2.${index}` }),
    ),
  );
  expect(statuses.sort()).toEqual([...Array(FAILURES_PER_MINUTE).fill(401), 429, 429, 429]);
});
