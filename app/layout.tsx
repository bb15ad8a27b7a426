import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { BatchProvider } from "@/components/batch/batch-provider";
import { LiveProvider } from "@/components/data/live-provider";
import { LanguageProvider } from "@/components/language/use-t";
import { Shell } from "@/components/shell/shell";
import { TrafficProvider } from "@/components/traffic/traffic-provider";
import { ToastProvider } from "@/components/ui/toast";
import { THEME_COOKIE } from "@/core/theme";
import { currentViewer } from "@/server/auth/viewer";
import { runtime } from "@/server/console/runtime";
import { LANGUAGES } from "@/server/language/languages";
import {
  cancelTraffic,
  commitBatch,
  listDrainTargets,
  listRepairs,
  previewTraffic,
  reviewBatch,
  testTraffic,
} from "./actions";
import { initial } from "./initial";
import { requestLanguage, worded } from "./language";
import "./globals.css";

export const dynamic = "force-dynamic";
export const metadata: Metadata = { title: { default: "Fairlead", template: "%s · Fairlead" }, icons: "/icon.svg" };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = (await cookies()).get(THEME_COOKIE)?.value;
  const language = await requestLanguage();
  return (
    <html lang={language.tag} data-theme={theme}>
      <body data-signed-in={currentViewer() && "true"}>
        <LanguageProvider language={language} choices={LANGUAGES.map(({ tag, name }) => ({ tag, name }))}>
          <LiveProvider
            initialStatus={await worded(runtime().status())}
            viewer={(await initial((view) => view.viewer())) ?? { name: currentViewer()?.name, denied: {} }}
          >
            <ToastProvider>
              <BatchProvider
                actions={{ repairs: listRepairs, targets: listDrainTargets, review: reviewBatch, commit: commitBatch }}
              >
                <TrafficProvider actions={{ preview: previewTraffic, run: testTraffic, cancel: cancelTraffic }}>
                  <Shell>{children}</Shell>
                </TrafficProvider>
              </BatchProvider>
            </ToastProvider>
          </LiveProvider>
        </LanguageProvider>
      </body>
    </html>
  );
}
