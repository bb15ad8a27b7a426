import { HistoryPage } from "@/components/history/history-page";
import { msg } from "@/core/language/text";
import { titled } from "../language";

export const generateMetadata = titled(msg("History"));

export default function Page() {
  return <HistoryPage />;
}
