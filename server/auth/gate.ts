import type { Exchange } from "../http/exchange";

export interface Admission {
  /** The user whose limits the request counts against. */
  user: string;
  /** Runs a page or a route handler as that user. */
  run<T>(work: () => T): T;
  /** Whether the credential is still valid. It never rejects, and is absent for a credential that cannot expire. */
  isStillGood?(): Promise<boolean>;
}

/** Decides who may reach the pages and the API. */
export interface Gate {
  streamsPerUser: number;
  /** Resolves with undefined if it has answered the request itself. Throws an HttpError to refuse the request. */
  admit(exchange: Exchange, url: URL): Promise<Admission | undefined>;
}
