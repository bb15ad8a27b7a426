import dns from "node:dns";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  base64,
  certificate,
  clientOf,
  echo,
  HUB_NAME,
  listening,
  serve,
  socksProxy,
  tunnelProxy,
} from "@/tests/support/servers";

const root = await certificate("root");
const [intermediate, sibling] = await Promise.all([certificate("intermediate", root), certificate("sibling", root)]);
const leaf = await certificate("hub", intermediate);
const chain = { key: leaf.key, cert: leaf.cert + intermediate.cert };
const HUB = `https://${HUB_NAME}:6443`;

const trusting = ({ cert }) => ({ "certificate-authority-data": base64(cert) });
const ask = (cluster, options) =>
  clientOf({ server: HUB, ...trusting(root), ...cluster }, { token: "s3cret" }).request("GET", "/version", options);
const withLogin = (url) => url.replace("//", "//me:p%40ss@");
const LOGIN = `Basic ${base64("me:p@ss")}`;

/** Every name that is looked up here leads to loopback, so that no test can reach a resolver. */
let lookedUp = [];
beforeEach(() => {
  lookedUp = [];
  vi.spyOn(dns, "lookup").mockImplementation((host, options, callback = options) => {
    if (host !== "127.0.0.1") lookedUp.push(host);
    process.nextTick(callback, null, options.all ? [{ address: "127.0.0.1", family: 4 }] : "127.0.0.1", 4);
  });
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"])
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, "");
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

describe.each(["directly", "through a tunnel"])("the CA, %s,", (way) => {
  async function askTrusting(ca) {
    const { url, port } = await serve(echo, chain);
    return ask({ server: url, ...trusting(ca), "proxy-url": way === "directly" ? "" : (await tunnelProxy(port)).url });
  }

  test.each(Object.entries({ root, intermediate, leaf }))("may be the %s", async (_, ca) => {
    expect(await askTrusting(ca)).toMatchObject({ authorization: "Bearer s3cret" });
  });

  test("may not be another intermediate of the same root", async () => {
    await expect(askTrusting(sibling)).rejects.toThrow(/certificate of hub at .* is not trusted/);
  });
});

test.each(["proxy-url", "HTTPS_PROXY"])("a socks5 proxy in %s resolves the server's name", async (setting) => {
  const proxy = await socksProxy((await serve(echo, chain)).port);
  if (setting === "HTTPS_PROXY") vi.stubEnv(setting, proxy.url);
  expect(await ask({ [setting]: proxy.url })).toMatchObject({ url: "/version" });
  expect({ asked: proxy.asked, lookedUp }).toEqual({ asked: [HUB_NAME], lookedUp: [] });
});

test("NO_PROXY goes round HTTPS_PROXY, and not round proxy-url", async () => {
  const { port } = await serve(echo, chain);
  const proxy = await tunnelProxy(port);
  const server = `https://${HUB_NAME}:${port}`;
  vi.stubEnv("HTTPS_PROXY", proxy.url);
  vi.stubEnv("NO_PROXY", "corp.test");
  await ask({ server });
  expect({ asked: proxy.asked, lookedUp }).toEqual({ asked: [], lookedUp: [HUB_NAME] });
  await ask({ server, "proxy-url": withLogin(proxy.url) });
  expect(proxy.asked).toEqual([{ url: `${HUB_NAME}:${port}`, login: LOGIN }]);
});

test("an https:// proxy may have the cluster's CA, and is named when it is not trusted", async () => {
  const { port } = await serve(echo, chain);
  expect(await ask({ "proxy-url": (await tunnelProxy(port, { tls: chain })).url })).toMatchObject({ url: "/version" });
  const stranger = await tunnelProxy(port, { tls: await certificate("stranger") });
  await expect(ask({ "proxy-url": stranger.url })).rejects.toThrow(`certificate of the proxy ${stranger.url} is not`);
  expect(stranger.asked).toEqual([]);
});

test("a request to an http:// server is handed to the proxy whole, without the token", async () => {
  vi.stubEnv("HTTP_PROXY", withLogin((await serve(echo)).url));
  const { url, host, authorization, "proxy-authorization": login } = await ask({ server: `http://${HUB_NAME}:8080` });
  expect({ url, host, authorization, login, lookedUp }).toEqual({
    url: `http://${HUB_NAME}:8080/version`,
    host: `${HUB_NAME}:8080`,
    login: LOGIN,
    lookedUp: [],
  });
});

describe("a proxy's failure is worded as the proxy's, and has no status", () => {
  async function failure(asking) {
    const { message, details } = await asking.then(expect.unreachable, (error) => error);
    expect([details.why, details.status]).toEqual(["unreachable", undefined]);
    return `${message} ${details.nextStep}`;
  }

  test.each([
    [403, `refused to connect to ${HUB} (403 Forbidden). Check the proxy, or add ${HUB_NAME} to NO_PROXY.`],
    [404, `refused to connect to ${HUB} (404 Not Found).`],
    [407, "wants a valid user name and password (407 Proxy Authentication Required). Put them in"],
    [502, `could not reach ${HUB} (502 Bad Gateway).`],
  ])("a tunnel that gets %i", async (status, expected) => {
    const { url } = await tunnelProxy(undefined, { status });
    vi.stubEnv("HTTPS_PROXY", withLogin(url));
    expect(await failure(ask())).toContain(`The proxy ${url} ${expected}`);
  });

  test("a forwarded request that gets 403, unless the apiserver sent it", async () => {
    const bodies = ["<html>Denied</html>", '{"kind":"Status","message":"no right"}'];
    const { url } = await serve((_, response) => response.writeHead(403).end(bodies.shift()));
    const cluster = { server: `http://${HUB_NAME}`, "proxy-url": url };
    expect(await failure(ask(cluster))).toBe(
      `The proxy ${url} refused to connect to http://${HUB_NAME} (403 Forbidden). Check the proxy, or correct proxy-url in the kubeconfig.`,
    );
    await expect(ask(cluster)).rejects.toThrow("Forbidden (403): no right.");
  });

  test.each([
    [404, {}],
    [503, { "Audit-Id": "1" }],
  ])("but an apiserver's own %i in plain text keeps its status", async (status, headers) => {
    const { url } = await serve((_, response) => response.writeHead(status, headers).end("text"));
    await expect(ask({ server: `http://${HUB_NAME}`, "proxy-url": url })).rejects.toMatchObject({
      details: { status },
    });
  });

  test("a SOCKS proxy whose rules forbid the server", async () => {
    const { url } = await socksProxy(undefined, 2);
    expect(await failure(ask({ "proxy-url": url }))).toMatch(new RegExp(`through the proxy ${url}: .*NotAllowed`));
  });

  test.each([
    ["http", HUB],
    ["socks5", HUB],
    ["http", `http://${HUB_NAME}`],
  ])("an %s proxy for %s that is down", async (scheme, server) => {
    const closed = createServer();
    const url = `${scheme}://127.0.0.1:${await listening(closed)}`;
    await once(closed.close(), "close");
    expect(await failure(ask({ server, "proxy-url": withLogin(url) }))).toContain(
      `No connection to ${server} through the proxy ${url}: connect ECONNREFUSED`,
    );
  });

  test("a proxy that never answers, whose connection is then closed", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const silent = createServer();
    const url = `http://127.0.0.1:${await listening(silent)}`;
    const failing = failure(ask({ "proxy-url": url }));
    const [socket] = await once(silent, "connection");
    vi.runAllTimers();
    expect(await failing).toContain(`No connection to ${HUB} through the proxy ${url}: timed out.`);
    await new Promise((resolve) => socket.resume().on("close", resolve));
  });
});

describe("a member behind Karmada's cluster proxy is named", () => {
  const askMember = ({ cluster }) => clientOf(cluster).throughProxy("eu-west").request("GET", "/version");
  const HUNG = "eu-west did not answer in time through Karmada's cluster proxy.";

  test.each([
    ["hangs", () => vi.runAllTimers(), HUNG],
    [
      "is cut off",
      (response) => response.destroy(),
      "The connection to eu-west through Karmada's cluster proxy was cut.",
    ],
    [
      "hangs for longer than Karmada waits",
      (response) => response.writeHead(504).end('{"message":"Timeout"}'),
      "Karmada's cluster proxy answered 504 for eu-west: Timeout.",
    ],
    ["sends no JSON", (response) => response.end("<html>"), "eu-west does not answer as a Kubernetes apiserver does."],
  ])("when it %s", async (_, answer, message) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await expect(askMember(await serve((_, response) => answer(response), root))).rejects.toMatchObject({ message });
  });

  test("and is not blamed when the control plane is down", async () => {
    const hub = await serve(echo, root);
    await once(hub.server.close(), "close");
    await expect(askMember(hub)).rejects.toThrow(
      `eu-west is read through the control plane, which cannot be reached. No answer from ${hub.url}: the connection was refused.`,
    );
  });
});
