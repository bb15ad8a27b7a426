"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import type { FleetStatus, ViewerView } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { getJson } from "./api";
import { followEvents } from "./follow-events";
import { Freshness } from "./freshness";
import { followsEvents, refresher } from "./refresher";

/** When a user loses an RBAC permission, their events just stop. So a signed-in user's pages are refetched this often. */
const RIGHTS_CHECK_MS = 30_000;

/** A time without the event stream. It is not `lost` while the tab is hidden, or has only just come back. */
interface Interruption {
  heardAt: number;
  lost: boolean;
}

interface Live {
  status: Worded<FleetStatus>;
  viewer: Worded<ViewerView>;
  freshness: Freshness;
  interruption?: Interruption;
  /** The event stream has failed or fallen silent, so what is shown may be old. */
  disconnected: boolean;
}

const LiveContext = createContext<Live | undefined>(undefined);

export function useLive() {
  const live = use(LiveContext);
  if (!live) throw new Error("useLive needs a LiveProvider.");
  return live;
}

/** One event stream for the tab. */
export function LiveProvider({
  initialStatus,
  viewer,
  children,
}: {
  initialStatus: Worded<FleetStatus>;
  viewer: Worded<ViewerView>;
  children: ReactNode;
}) {
  // The server usually runs on this machine, so requests are sent even when the browser thinks that it is offline.
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: { retry: false, gcTime: 0, networkMode: "always" },
          mutations: { networkMode: "always" },
        },
      }),
  );
  const [freshness] = useState(() => new Freshness(client.getQueryCache()));
  const [status, setStatus] = useState(initialStatus);
  const [interruption, setInterruption] = useState<Interruption>();

  useEffect(() => {
    const refresh = refresher(client);
    let lastStatus = "";
    let ended: "paused" | "lost" | undefined;
    const end = (how: "paused" | "lost", heardAt: number) => {
      if (ended === how || ended === "lost") return;
      ended = how;
      freshness.streamEnded(how, heardAt);
      setInterruption({ heardAt, lost: how === "lost" });
    };
    const stop = followEvents({
      onMessage({ status, services }, isFirst) {
        // Requests that were sent during the outage may never be answered.
        if (ended === "lost") void client.cancelQueries({ predicate: followsEvents });
        const all = isFirst || ended !== undefined || JSON.stringify(status) !== lastStatus;
        [lastStatus, ended] = [JSON.stringify(status), undefined];
        if (all) {
          freshness.streamHeard();
          setInterruption(undefined);
          setStatus(status);
        }
        if (all || services.length > 0) refresh(all ? "all" : services);
      },
      onPaused: (heardAt) => end("paused", heardAt),
      onLost(heardAt, couldNotConnect) {
        end("lost", heardAt);
        if (!couldNotConnect) return;
        // EventSource does not say why it failed. A fetch does, and a 401 leads to the sign-in page.
        refresh("all");
        if (viewer.name) getJson("/status").catch(() => undefined);
      },
    });
    const rightsCheck = viewer.name ? setInterval(() => ended || refresh("all"), RIGHTS_CHECK_MS) : undefined;
    return () => {
      stop();
      clearInterval(rightsCheck);
    };
  }, [client, freshness, viewer.name]);
  return (
    <QueryClientProvider client={client}>
      <LiveContext value={{ status, viewer, freshness, interruption, disconnected: interruption?.lost === true }}>
        {children}
      </LiveContext>
    </QueryClientProvider>
  );
}
