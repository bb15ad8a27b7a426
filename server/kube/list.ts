import { ZodError } from "zod";
import { msg } from "@/core/language/text";
import { type FleetObject, KINDS, type Kind, parseObject } from "@/core/objects/kinds";
import { ExpectedError, isExpected, statusOf } from "../expected-error";
import { pause } from "../timing";
import type { ApiClient, RequestOptions } from "./client";
import { notAnApiserver } from "./errors";
import { type Query, queryPath } from "./paths";

interface Page {
  metadata?: { resourceVersion?: string; continue?: string };
  items?: object[] | null;
}

export interface ListOptions extends Omit<RequestOptions, "body"> {
  pageSize?: number;
  /** Is given each object as soon as it is read, so that the whole list is never in memory at full size. */
  shrink?(object: FleetObject): FleetObject;
  /** Is shown each object as the apiserver sent it. */
  onUntrimmed?(raw: object): void;
}

export function parseLive(client: ApiClient, kind: Kind, raw: object): FleetObject {
  try {
    return parseObject(kind, raw);
  } catch (cause) {
    if (!(cause instanceof ZodError)) throw cause;
    throw new ExpectedError(
      msg("{cluster} sent a {kind} in a shape that Fairlead does not know.", { cluster: client.target.label, kind }),
      {
        cause,
        nextStep: msg("Please report it, with the versions of Karmada and Kubernetes."),
      },
    );
  }
}

function explain(client: ApiClient, kind: Kind, error: unknown): unknown {
  if (!isExpected(error) || error.details.status !== 404) return error;
  const { label } = client.target;
  if (error.details.body?.details?.kind === "clusters")
    return new ExpectedError(msg("Karmada's cluster proxy does not know {cluster}.", { cluster: label }), {
      why: "unreachable",
      cause: error,
    });
  return new ExpectedError(
    msg("{cluster} does not serve {resource} ({apiVersion}).", {
      cluster: label,
      resource: KINDS[kind].plural,
      apiVersion: KINDS[kind].apiVersion,
    }),
    {
      why: "not-served",
      cause: error,
    },
  );
}

/** Lists in pages, trimming each before the next is asked for. It also returns the query that was answered. */
export async function listAll(
  client: ApiClient,
  kind: Kind,
  wanted: Query,
  { signal, turn, timeoutMs = 30_000, pageSize = 500, shrink = (object) => object, onUntrimmed }: ListOptions = {},
) {
  let objects: FleetObject[] = [];
  let next: string | undefined;
  let query = wanted;
  for (let setbacks = 0; ; ) {
    try {
      const resourceVersion = query.fromCache && !next ? "0" : undefined;
      const page = await client.request<Page>(
        "GET",
        queryPath(kind, query, { limit: String(pageSize), continue: next, resourceVersion }),
        { signal, turn, timeoutMs },
      );
      if (!page?.metadata) throw notAnApiserver(client.target);
      for (const item of page.items ?? []) {
        objects.push(shrink(parseLive(client, kind, item)));
        onUntrimmed?.(item);
      }
      next = page.metadata.continue;
      if (!next) return { objects, query, resourceVersion: page.metadata.resourceVersion ?? "" };
    } catch (error) {
      const status = statusOf(error);
      if (status === 403 && query.fallbackNamespace) {
        query = { ...query, namespace: query.fallbackNamespace, fallbackNamespace: undefined };
        continue;
      }
      if ((status !== 410 && status !== 429) || ++setbacks > 3) throw explain(client, kind, error);
      if (status === 429) await pause((error as ExpectedError).details.retryAfterMs ?? 1000, signal);
      // The pages so far belong to a revision that has been compacted.
      else [objects, next] = [[], undefined];
    }
  }
}
