import type { Exchange } from "../http/exchange";

export interface Admission {
  /** Whose limits the request counts against. */
  user: string;
  /** Runs the pages as that user. */
  run<T>(work: () => T): T;
  /** Absent where a credential cannot go bad. It never rejects. */
  isStillGood?(): Promise<boolean>;
}

/** Decides who reaches the pages. */
export interface Gate {
  streamsPerUser: number;
  /** Resolves with nothing when it has answered the request itself, and throws a HttpError to turn it away. */
  admit(exchange: Exchange, url: URL): Promise<Admission | undefined>;
}
