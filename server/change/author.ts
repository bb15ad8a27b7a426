import type { Flow } from "@/core/flow/types";
import type { MemberActor } from "../actor";

/** The user who asks for a change, with what they may see. */
export interface Author extends MemberActor {
  /** The member clusters whose objects they may not see. */
  hidden: string[];
  maySee(namespace: string): boolean;
  /** Their name in the record of a drain. */
  recordedAs?: string;
  /** Every service, seen or not: a change must not harm one that its author may not see. */
  flows(): readonly Flow[];
}
