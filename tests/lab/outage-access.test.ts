import { expect, onTestFinished, test } from "vitest";
import { CONTROL_PLANE } from "@/lab/lab";
import { builtActions, callOf } from "../support/build";
import { EU, useLab } from "../support/lab";
import { grant } from "../support/roles";
import { bearer, serveTeam } from "../support/team";
import { PAGE, Visitor } from "../support/visitor";

const lab = useLab({ members: [EU], oidc: true, users: ["reader", "editor"] });

test("through an outage, those who were signed in read what they last could, and nothing more", async () => {
  const { tokens, server: tls } = lab.credentials;
  for (const namespace of ["shop", "bank"])
    await (await lab.deploy({ namespace, pods: { [EU]: 1 } })).share({ providers: [EU], consumers: [] });
  const rule = { apiGroups: ["networking.karmada.io"], resources: ["*"], verbs: ["list"] };
  await Promise.all(["reader", "editor"].map((user) => grant(lab.hub, user, "shop", rule)));
  const [server, brief] = await Promise.all(
    ["1h", "1ms"].map((time) => serveTeam(lab, { args: ["--outage-access", time] })),
  );
  onTestFinished(() => Promise.all([server.stop(), brief.stop()]));

  const visitor = () => new Visitor(server.origin, { ca: tls.cert });
  const api = async (user, path, headers) => JSON.parse((await user.send(`/api/v1${path}`, headers)).body);
  const seenBy = async (user, headers) => (await api(user, "/services", headers)).namespaces;
  const [admin, reader, leaver, renewed] = [visitor(), visitor(), visitor(), visitor()];
  await admin.post("/auth/sign-in", { token: tokens.admin });
  for (const user of [reader, leaver]) await user.post("/auth/sign-in", { token: tokens.reader });
  await expect.poll(() => seenBy(admin)).toEqual(["bank", "shop"]);
  const readers = () => Promise.all([seenBy(reader), seenBy(leaver), seenBy(visitor(), bearer(tokens.reader))]);
  expect(await readers()).toEqual([["shop"], ["shop"], ["shop"]]);
  expect(await admin.copy(brief.origin).status()).toBe(200);
  lab.oidc.accounts.set("developer", { tokenSeconds: 7 });
  await renewed.signInAs("developer");
  expect(await renewed.status()).toBe(200);
  expect((await api(admin, "/status")).outageAccess).toBeUndefined();

  await lab.stopApiserver(CONTROL_PLANE);
  const stoppedAt = Date.now();
  const renewals = lab.oidc.issued.length;
  await expect.poll(() => api(admin, "/status")).toMatchObject({ readOnly: true, outageAccess: {}, problem: {} });
  const { since, until } = (await api(admin, "/status")).outageAccess;
  expect([Date.parse(since) <= stoppedAt, Date.parse(until) - Date.parse(since)]).toEqual([true, 3_600_000]);
  expect(await readers()).toEqual([["shop"], ["shop"], ["shop"]]);
  expect(await api(admin, "/services")).toMatchObject({ stale: true, total: 2 });
  // Neither has opened a service before. The right to all namespaces includes the right to one.
  const opens = (user, namespace) => user.status(`/api/v1/services/${namespace}/cart`);
  expect([await opens(admin, "bank"), await opens(reader, "shop"), await opens(reader, "bank")]).toEqual([
    200, 200, 403,
  ]);
  expect((await api(reader, "/clusters")).error.message).toContain("list clusters cannot be checked");
  expect((await reader.send("/matrix", PAGE)).body).toContain("This console is read-only, and may be out of date.");

  for (const action of builtActions().filter(({ name }) => !name.includes("Context"))) {
    const { body } = await admin.send(action.path, callOf(action, {}));
    expect(body, action.name).toContain("Nothing can be changed now");
  }
  // The editor has the right, but had not been there.
  expect(await visitor().status(undefined, bearer(tokens.editor))).toBe(503);
  expect((await visitor().post("/auth/sign-in", { token: tokens.reader })).status).toBe(503);
  const stolen = leaver.copy();
  await leaver.post("/auth/sign-out");
  expect(await stolen.status()).toBe(401);
  await expect.poll(() => admin.copy(brief.origin).status()).toBe(503);
  // The identity provider renews the token, which the control plane has then never seen.
  await expect.poll(async () => [await renewed.status(), lab.oidc.issued.length > renewals]).toEqual([200, true]);

  const stream = await admin.stream();
  await lab.startApiserver(CONTROL_PLANE);
  await expect.poll(() => stream.destroyed).toBe(true);
  await expect.poll(async () => (await api(admin, "/status")).readOnly).toBe(false);
  expect((await api(admin, "/status")).outageAccess).toBeUndefined();
  await expect.poll(() => seenBy(visitor(), bearer(tokens.editor))).toEqual(["shop"]);
  expect([await stolen.status(), await reader.status("/api/v1/clusters")]).toEqual([401, 403]);
});
