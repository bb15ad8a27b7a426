"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import type { FleetStatus, ViewerView } from "@/core/report/views";
import { apiFetch } from "./api";
import { refresher } from "./refresher";

const RECONNECT_MS = 2000;

interface Live {
  status: FleetStatus;
  /** The event stream has failed, so what is shown may be old. */
  disconnected: boolean;
}

const LiveContext = createContext<(Live & { viewer: ViewerView }) | undefined>(undefined);

export function useLive() {
  const live = use(LiveContext);
  if (!live) throw new Error("useLive needs a LiveProvider.");
  return live;
}

/** One event stream for the tab. A hidden tab closes its own, as a browser allows only six to an origin. */
export function LiveProvider({
  initialStatus,
  viewer,
  children,
}: {
  initialStatus: FleetStatus;
  viewer: ViewerView;
  children: ReactNode;
}) {
  // The server is on this machine as a rule, so the browser's idea of being offline does not apply.
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: { retry: false, gcTime: 0, networkMode: "always" },
          mutations: { networkMode: "always" },
        },
      }),
  );
  const [live, setLive] = useState<Live>({ status: initialStatus, disconnected: false });

  useEffect(() => {
    const refresh = refresher(client);
    let source: EventSource | undefined;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const close = () => {
      clearTimeout(retry);
      source?.close();
    };
    const connect = () => {
      close();
      if (document.hidden) return;
      let lastStatus = "";
      source = new EventSource("/api/v1/events");
      source.onmessage = ({ data }) => {
        const { status, services }: { status: FleetStatus; services: string[] } = JSON.parse(data);
        const statusChanged = JSON.stringify(status) !== lastStatus;
        lastStatus = JSON.stringify(status);
        if (statusChanged) setLive({ status, disconnected: false });
        if (statusChanged || services.length > 0) refresh(statusChanged ? "all" : services);
      };
      source.onerror = () => {
        close();
        // The server ends a stream whose token has run out, and the next request renews it.
        if (lastStatus) return connect();
        setLive((previous) => ({ ...previous, disconnected: true }));
        retry = setTimeout(connect, RECONNECT_MS);
        // A stream cannot tell why it failed. This leads to the sign-in page if that is the cause.
        if (viewer.name) apiFetch("/status").catch(() => undefined);
      };
    };
    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      close();
      document.removeEventListener("visibilitychange", connect);
    };
  }, [client, viewer.name]);
  return (
    <QueryClientProvider client={client}>
      <LiveContext value={{ ...live, viewer }}>{children}</LiveContext>
    </QueryClientProvider>
  );
}
