import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LiveProvider } from "@/components/data/live-provider";
import { Shell } from "@/components/shell/shell";
import { runtime } from "@/server/console/runtime";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Fairlead", template: "%s · Fairlead" }, icons: "/icon.svg" };

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <LiveProvider initialStatus={runtime().status()}>
          <Shell>{children}</Shell>
        </LiveProvider>
      </body>
    </html>
  );
}
