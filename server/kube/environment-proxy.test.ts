import { expect, test } from "vitest";
import { proxyFromEnvironment } from "./environment-proxy";

const PROXY = "http://proxy.test:3128";

// The expected values are those of Go's http.ProxyFromEnvironment.
test.each([
  ["corp.test", ["corp.test", "karmada.corp.test", "a.b.corp.test:6443"], ["notcorp.test", "corp.test.example"]],
  [".corp.test", ["karmada.corp.test"], ["corp.test"]],
  ["*.corp.test", ["karmada.corp.test"], ["corp.test"]],
  ["*corp.test,karmada.*", [], ["corp.test", "karmada.corp.test"]],
  ["corp.test:443", ["karmada.corp.test"], ["karmada.corp.test:6443"]],
  [" other.test , CORP.Test,", ["karmada.corp.test"], ["third.test"]],
  ["other.test corp.test", [], ["other.test", "corp.test"]],
  ["bücher.test", ["karmada.xn--bcher-kva.test"], ["bucher.test"]],
  ["other.test,*", ["karmada.corp.test", "192.0.2.1"], []],
  ["192.0.2.1", ["192.0.2.1:6443", "[::ffff:192.0.2.1]"], ["192.0.2.10"]],
  ["192.0.2.1:6443", ["192.0.2.1:6443"], ["192.0.2.1"]],
  [".2.1,2.1", [], ["192.0.2.1"]],
  ["192.0.2.0/25", ["192.0.2.127"], ["192.0.2.128", "karmada.corp.test"]],
  ["::ffff:192.0.2.0/121", ["192.0.2.127"], ["192.0.2.128"]],
  ["2001:DB8:0::1", ["[2001:db8::1]:6443"], ["[2001:db8::2]"]],
  ["[2001:db8::1]:6443", ["[2001:db8::1]:6443"], ["[2001:db8::1]"]],
  ["2001:db8::/48", ["[2001:db8::1]"], ["[2001:db8:1::1]", "192.0.2.1"]],
  ["https://corp.test,:443", [], ["corp.test"]],
  ["", ["localhost:6443", "127.8.9.10", "[::1]", "[::ffff:127.0.0.1]"], ["karmada.localhost", "127.0.0.1.test"]],
])("NO_PROXY=%s exempts %j, and not %j", (NO_PROXY, direct, proxied) => {
  const proxyFor = (host) => proxyFromEnvironment(new URL(`https://${host}`), { HTTPS_PROXY: PROXY, NO_PROXY });
  expect([...direct, ...proxied].filter(proxyFor)).toEqual(proxied);
});

test.each([
  ["https", { ALL_PROXY: PROXY, all_proxy: PROXY, npm_config_https_proxy: PROXY }, undefined],
  ["https", { HTTP_PROXY: PROXY }, undefined],
  ["http", { HTTPS_PROXY: PROXY }, undefined],
  ["http", { http_proxy: PROXY }, PROXY],
  ["http", { HTTP_PROXY: PROXY, NO_PROXY: "corp.test:80" }, undefined],
  ["https", { HTTPS_PROXY: PROXY, https_proxy: "http://other.test" }, PROXY],
  ["https", { HTTPS_PROXY: "", https_proxy: PROXY }, PROXY],
  ["https", { HTTPS_PROXY: "proxy.test:3128" }, PROXY],
  ["https", { HTTPS_PROXY: PROXY, no_proxy: "corp.test" }, undefined],
  ["https", { HTTPS_PROXY: PROXY, NO_PROXY: "other.test", no_proxy: "corp.test" }, PROXY],
])("an %s server with %j has the proxy %s", (scheme, env, proxy) => {
  expect(proxyFromEnvironment(new URL(`${scheme}://karmada.corp.test`), env)).toBe(proxy);
});
