import { ENGLISH, type Language } from "./text";
import changes from "./zh-CN/changes.json" with { type: "json" };
import findings from "./zh-CN/findings.json" with { type: "json" };
import freshness from "./zh-CN/freshness.json" with { type: "json" };
import pages from "./zh-CN/pages.json" with { type: "json" };
import problems from "./zh-CN/problems.json" with { type: "json" };
import reports from "./zh-CN/reports.json" with { type: "json" };
import signIn from "./zh-CN/sign-in.json" with { type: "json" };
import sync from "./zh-CN/sync.json" with { type: "json" };

/** Model-translated. */
export const CHINESE: Language = {
  tag: "zh-CN",
  comma: "、",
  translations: { ...changes, ...findings, ...freshness, ...pages, ...problems, ...reports, ...signIn, ...sync },
};

/** The language that a tag, or an Accept-Language header, asks for first among ours. */
export const languageFor = (tags: string | null | undefined): Language =>
  /(?:^|,)\s*(en|zh)\b/i.exec(tags ?? "")?.[1]?.toLowerCase() === "zh" ? CHINESE : ENGLISH;

/** The reader's choice, or else their browser's. A program, which sends a bearer token, gets English unless it sets the cookie. */
export const readersLanguage = (chosen: string | undefined, isProgram: boolean, accepted: string | null | undefined) =>
  languageFor(chosen ?? (isProgram ? "en" : accepted));
