import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { LiveProvider } from "@/components/data/live-provider";
import { Shell } from "@/components/shell/shell";
import { THEME_COOKIE } from "@/components/shell/theme";
import { runtime } from "@/server/console/runtime";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Fairlead", template: "%s · Fairlead" }, icons: "/icon.svg" };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = (await cookies()).get(THEME_COOKIE)?.value;
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <LiveProvider initialStatus={runtime().status()}>
          <Shell>{children}</Shell>
        </LiveProvider>
      </body>
    </html>
  );
}
