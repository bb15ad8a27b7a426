import { trim, trimEnd, uniq } from "es-toolkit";
import { parseServiceKind, type ServiceKind } from "../fleet/service-kinds";
import { parseIp } from "../gateway/hosts";
import { bareHost } from "../objects/addresses";

/** One word of a search, with each thing that it may mean. */
export interface Term {
  text: string;
  /** As a name: `cart`, `shop/cart`, `pod/cart-0` or `http://cart`. */
  named?: { name: string; namespace?: string; kind?: ServiceKind | "Service" | "Pod" };
  /** As a DNS name or an IP address in its canonical form, without what surrounds it in a URL. */
  host?: string;
  labels: string[];
  port?: number;
  isAddress: boolean;
  /** As the beginning of an IP address. */
  addressStart?: string;
  /** As the words of a sentence. */
  words: string;
}

export interface Query {
  terms: Term[];
  /** All of it as the words of a sentence. */
  words: string;
  /** What it shows, if it is the URL of one of Fairlead's own pages. */
  page?: { namespace?: string; name?: string; kind?: ServiceKind; cluster?: string };
}

/** Each is tried on every service, so a long paste is cut short. */
const MAX_TERMS = 32;

const QUOTES_AND_COMMAS = [..."\"'`“”‘’()<>,;"];
const ADDRESS_START = /^\d+\.[\d.]*$|^[\da-f]*:[\da-f:]*$/;
const POD_RECORD = /^([\da-f-]+)\.[^.]+\.pod(\.|$)/;

/** Lower-case words with one space between them, so that punctuation makes no difference. */
export const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** The scheme is replaced, because under `http` the parser would turn the unfinished `10.10` into `10.0.0.10`. */
function urlIn(text: string): URL | undefined {
  const rest = text.replace(/^.*?:\/\/+/, "").replace(/^::ffff:(?=\d+\.)/, "");
  // A port may be given by its name, and a password may hold characters that no URL may.
  const parsable = [rest, rest.replace(/:[a-z][\w-]*$/, ""), rest.slice(rest.lastIndexOf("@") + 1)]
    .map((each) => `any://${each}`)
    .find((each) => URL.canParse(each));
  return parsable ? new URL(parsable) : undefined;
}

/** The address in a Pod's own DNS record, such as `10-10-0-30.shop.pod`. */
function addressOfRecord(host: string): string | undefined {
  const dashed = POD_RECORD.exec(host)?.[1] ?? "";
  return parseIp(dashed.replaceAll("-", ".")) ?? parseIp(dashed.replaceAll("-", ":"));
}

function hostIn(text: string): Pick<Term, "host" | "port" | "isAddress"> {
  const bare = trimEnd(text, [".", ":"]);
  // A zone or a prefix length may follow an address.
  const alone = parseIp(text.split(/[%/]/)[0] ?? "") ?? parseIp(bare);
  if (alone && !text.includes("/")) return { host: alone, isAddress: true };
  const url = urlIn(bare);
  const name = url && trimEnd(bareHost(url), ".");
  const address = alone ?? (name && (parseIp(name) ?? addressOfRecord(name)));
  return { host: address || name || undefined, port: Number(url?.port) || undefined, isAddress: Boolean(address) };
}

/** A kind as kubectl takes or prints it, such as `svc` or `serviceimport.multicluster.x-k8s.io`. */
function kindOf(text: string): NonNullable<Term["named"]>["kind"] {
  const [kind = ""] = text.split(".");
  if (/^(po|pods?)$/.test(kind)) return "Pod";
  if (/^(svc|services?)$/.test(kind)) return "Service";
  return parseServiceKind(kind) ?? parseServiceKind(kind.replace(/s$/, ""));
}

/** `NAMESPACE/NAME` or `KIND/NAME`. kube-proxy's log adds the name of a port. */
function qualifiedName(text: string): Term["named"] {
  const [, qualifier, name] = /^([\w.-]+)\/([\w.-]*\w)(?::[\w-]+)?[.:/]?$/.exec(text) ?? [];
  if (!qualifier || !name) return undefined;
  const kind = kindOf(qualifier);
  return kind ? { kind, name } : { namespace: qualifier, name };
}

function termOf(text: string): Term {
  // In `shop/cart`, `shop` is no host.
  const { host, port, isAddress } = /^[\w-]*\//.test(text) ? ({ isAddress: false } as Term) : hostIn(text);
  const labels = host && !isAddress ? host.split(".") : [];
  const start = isAddress && !text.endsWith(".") ? host : text;
  return {
    text,
    named: qualifiedName(text) ?? (host && !isAddress ? { name: host } : undefined),
    host,
    labels,
    port,
    isAddress,
    // An address that a port follows is complete.
    addressStart: start && !port && ADDRESS_START.test(start) ? start : undefined,
    words: wordsOf(text),
  };
}

function pageOf(text: string): Query["page"] {
  const url = urlIn(text);
  const [section, first, name] = url?.pathname.replace(/^(\/api\/v1)?\//, "").split("/") ?? [];
  if (section === "clusters" && first) return { cluster: first };
  if (section !== "services" || !name) return undefined;
  return { namespace: first, name, kind: parseServiceKind(url?.searchParams.get("kind") ?? "") };
}

/** Reads what an operator has typed or pasted. */
export function parseQuery(text: string): Query {
  const parts = text
    .toLowerCase()
    .split(/\s+/)
    .map((part) => trim(part, QUOTES_AND_COMMAS))
    // The pages write a service as `shop / cart`.
    .filter((part) => part !== "" && part !== "/");
  const [only, ...more] = parts;
  return {
    terms: uniq(parts).slice(0, MAX_TERMS).map(termOf),
    words: wordsOf(text),
    page: only && more.length === 0 ? pageOf(only) : undefined,
  };
}
