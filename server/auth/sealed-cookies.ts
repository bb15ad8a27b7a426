import { hkdfSync } from "node:crypto";
import { stringifySetCookie } from "cookie";
import { EncryptJWT, jwtDecrypt } from "jose";
import { msg } from "@/core/language/text";
import type { Exchange } from "../http/exchange";
import { HttpError } from "../http/http-error";

/** A browser drops a cookie of more than 4096 bytes, so a value is cut into parts. */
const PART_SIZE = 3800;
const MAX_PARTS = 8;

/** Encrypted cookies that any replica with the same secret can open. */
export class SealedCookies {
  private readonly key: Uint8Array;

  constructor(
    secret: string,
    private readonly secure: boolean,
  ) {
    this.key = new Uint8Array(hkdfSync("sha256", secret, "", "fairlead cookies", 32));
  }

  /** Undefined if the cookie is missing, altered or expired, or was encrypted under another name or secret. */
  async read<T>({ cookies }: Exchange, name: string): Promise<T | undefined> {
    // The first part holds the number of parts, because an earlier, longer value may have left extra ones behind.
    const [count, first = ""] = cookies[this.partName(name, 0)]?.split("~") ?? [];
    const rest = this.partNames(name).slice(1, Number(count));
    return jwtDecrypt<{ value: T }>(first + rest.map((part) => cookies[part]).join(""), this.key, {
      audience: name,
      keyManagementAlgorithms: ["dir"],
      contentEncryptionAlgorithms: ["A256GCM"],
    }).then(
      ({ payload }) => payload.value,
      () => undefined,
    );
  }

  /** Whether the browser sent the cookie, valid or not. */
  has = ({ cookies }: Exchange, name: string) => this.partName(name, 0) in cookies;

  async write(exchange: Exchange, name: string, value: unknown, until: number): Promise<void> {
    const sealed = await new EncryptJWT({ value })
      .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
      .setAudience(name)
      .setExpirationTime(new Date(until))
      .encrypt(this.key);
    const count = Math.ceil(sealed.length / PART_SIZE);
    if (count > MAX_PARTS)
      throw new HttpError(
        413,
        msg("The token is too large to keep in cookies."),
        msg("Use a token of at most 20 KiB. A token grows with the number of groups that it lists."),
      );
    const maxAge = Math.ceil((until - Date.now()) / 1000);
    for (let index = 0; index < count; index++) {
      const part = sealed.slice(index * PART_SIZE, (index + 1) * PART_SIZE);
      this.set(exchange, this.partName(name, index), index === 0 ? `${count}~${part}` : part, maxAge);
    }
    this.clear(exchange, name, count);
  }

  clear(exchange: Exchange, name: string, from = 0): void {
    for (const part of this.partNames(name).slice(from)) if (part in exchange.cookies) this.set(exchange, part, "", 0);
  }

  /** The `__Host-` prefix stops sibling domains and plain HTTP pages from setting the cookie. */
  private partName = (name: string, index: number) => `${this.secure ? "__Host-" : ""}fairlead_${name}.${index}`;

  private partNames = (name: string) => Array.from({ length: MAX_PARTS }, (_, index) => this.partName(name, index));

  private set({ response }: Exchange, name: string, value: string, maxAge: number): void {
    // Lax, because the redirect from the identity provider and a link in a chat both come from another site.
    const attributes = { path: "/", httpOnly: true, sameSite: "lax", secure: this.secure, maxAge } as const;
    response.appendHeader("Set-Cookie", stringifySetCookie(name, value, attributes));
    // The answer may be a static file, which a shared cache would hand to others with the cookie.
    response.setHeader("Cache-Control", "no-store");
  }
}
