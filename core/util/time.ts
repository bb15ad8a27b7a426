export const isoTime = (time: number | undefined) => (time === undefined ? undefined : new Date(time).toISOString());

/** An object's timestamps are cut to the second, so what they date may be this much younger than they say. */
export const REST_OF_SECOND_MS = 999;

/** A time as an object's timestamp would give it, so that the two can be compared. */
export const cutToSecond = (time: number) => Math.floor(time / 1000) * 1000;

/** To the second, for people. */
export const utcTime = (time: number | string) => `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A length of time such as `90m` or `30d`, in milliseconds. */
export function parseSpan(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d{1,6}(?:\.\d+)?)([smhd])$/.exec(text) ?? [];
  return Math.round(Number(amount) * (UNITS[unit] ?? 0)) || undefined;
}

/** Epoch milliseconds, or RFC 3339. A time without a zone is refused, as the server's zone is not the reader's. */
export function parseTime(text: string): number | undefined {
  if (/^\d{1,14}$/.test(text)) return Number(text);
  return (/^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:\d\d)$/.test(text) && Date.parse(text)) || undefined;
}
