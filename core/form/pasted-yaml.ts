import { LineCounter, parseAllDocuments } from "yaml";
import { msg, type Text } from "../language/text";
import { type FleetObject, isKind, KINDS, type Kind } from "../objects/kinds";

const MAX_LENGTH = 500_000;

export type PastedDocument = { kind?: unknown; items?: unknown; spec?: object };

/** An error in pasted text, with a reason that is fit to show. */
export const invalid = (reason: Text) => Object.assign(new Error(String(reason)), { reason });

export function readDocuments(pasted: string): PastedDocument[] {
  if (pasted.length > MAX_LENGTH) throw invalid(msg("That is more than 500 kB. Paste one service."));
  // Text from a ticket or a chat often comes in a Markdown code fence, and with no-break spaces.
  const text = pasted
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^```.*/gm, "")
    .replaceAll("\u00a0", " ");
  const lineCounter = new LineCounter();
  return parseAllDocuments(text, { lineCounter, prettyErrors: false }).flatMap((document) => {
    const tab = /^ *\t/m.exec(text);
    const [error] = document.errors;
    if (error)
      throw invalid(
        tab
          ? msg("Line {line}: it is indented with a tab, and YAML needs spaces.", {
              line: lineCounter.linePos(tab.index).line,
            })
          : msg("Line {line}: {reason}.", { line: lineCounter.linePos(error.pos[0]).line, reason: error.message }),
      );
    const value: PastedDocument | null = document.toJS({ maxAliasCount: 20 });
    return Array.isArray(value?.items) ? value.items : (value ?? []);
  });
}

/** The documents that are of one of these kinds, validated. */
export const objectsAmong = (documents: PastedDocument[], kinds: Kind[]) =>
  documents.flatMap((raw) => (isKind(raw?.kind) && kinds.includes(raw.kind) ? validated(raw.kind, raw) : []));

function validated(kind: Kind, raw: PastedDocument): FleetObject {
  const { data, error } = KINDS[kind].schema.safeParse(raw);
  if (!data)
    throw invalid(
      msg("The {kind} is not valid at {field}: {reason}.", {
        kind,
        field: error.issues[0]?.path.join("."),
        reason: error.issues[0]?.message,
      }),
    );
  return data;
}
