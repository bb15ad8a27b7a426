import type { Language } from "@/core/language/format";
import { type Part, word } from "@/core/language/text";

export class Markup {
  constructor(readonly render: (language: Language) => string) {}
}

const escaped = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const render = (part: Part | Markup | false, language: Language) =>
  part instanceof Markup ? part.render(language) : part === false ? "" : escaped(word(part, language));

/** A template of HTML. Each value is escaped, unless it is Markup itself. */
export const html = (strings: TemplateStringsArray, ...parts: (Part | Markup | false)[]) =>
  new Markup((language) => strings.reduce((page, string, index) => page + render(parts[index - 1], language) + string));

/** Text in which backticks mark code. */
export const prose = (text: Part) =>
  new Markup((language) => render(text, language).replace(/`(.+?)`/g, "<code>$1</code>"));
