import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { parseSetCookie } from "cookie";
import { until } from "@/server/timing";

export const PAGE = { Accept: "text/html" };

/** A client with a browser's cookie jar, which can also send the headers that `fetch` will not. */
export class Visitor {
  constructor(origin, { cookies = [], ...connection } = {}) {
    Object.assign(this, { origin, connection, cookies: new Map(cookies) });
  }

  /** Another visitor with a copy of these cookies, for another origin or for later. */
  copy = (origin = this.origin) => new Visitor(origin, { ...this.connection, cookies: this.cookies });

  /** Resolves once the headers are there. */
  async open(address, { method = "GET", body, ...headers } = {}) {
    const url = new URL(address, this.origin);
    const Cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    const options = { ...this.connection, method, maxHeaderSize: 2 ** 16, headers: { Cookie, ...headers } };
    const request = (url.protocol === "https:" ? https : http).request(url, options).end(body);
    const [response] = await once(request, "response");
    for (const { name, value } of (response.headers["set-cookie"] ?? []).map((line) => parseSetCookie(line)))
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    return Object.assign(
      response.on("error", () => {}),
      { address: url.href },
    );
  }

  async send(address, options) {
    const response = await this.open(address, options);
    const { statusCode: status, headers } = response;
    const location = headers.location && new URL(headers.location, response.address).href;
    return { status, headers, location, body: await text(response) };
  }

  async status(address = "/api/v1/status", options) {
    return (await this.open(address, options)).destroy().statusCode;
  }

  async waitFor(address) {
    const answers = async () => (await this.status(address).catch(() => undefined)) === 200;
    if (!(await until(answers, 60_000, 50))) throw new Error(`${address} does not answer.`);
  }

  /** Resolves with an event stream that has sent its first event. */
  async stream(headers) {
    const response = await this.open("/api/v1/events", headers);
    if (response.statusCode !== 200) throw new Error(await text(response));
    response.events = "";
    await once(
      response.on("data", (chunk) => {
        response.events += chunk;
      }),
      "data",
    );
    return response;
  }

  post = (address, fields = {}, headers = {}) =>
    this.send(address, {
      method: "POST",
      body: new URLSearchParams(fields).toString(),
      "Content-Type": "application/x-www-form-urlencoded",
      Origin: new URL(address, this.origin).origin,
      ...PAGE,
      ...headers,
    });

  /** Goes through the lab's provider, and returns the address that it sends the browser back to. */
  async visitProvider(fields, next = "/") {
    const { location: authorize } = await this.send(`/auth/oidc?${new URLSearchParams({ next })}`);
    const provider = new Visitor(authorize, this.connection);
    const { location: form } = await provider.send(authorize);
    return (await provider.send((await provider.post(form, fields)).location)).location;
  }

  signInAs = async (account, next) => this.send(await this.visitProvider({ account }, next), PAGE);
}
