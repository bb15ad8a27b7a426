import type { Flow } from "@/core/flow/types";
import type { Actor } from "../actor";

/** The user who asks for a change, with what they may see. */
export interface Author extends Actor {
  /** True for a user who signed in. Even a write in a member cluster is then made with their token. */
  ownRights: boolean;
  /** The member clusters whose objects they may not see. */
  hidden: string[];
  maySee(namespace: string): boolean;
  /** Their name in the record of a drain. */
  recordedAs?: string;
  /** Every service, seen or not: a change must not harm one that its author may not see. */
  flows(): readonly Flow[];
}
