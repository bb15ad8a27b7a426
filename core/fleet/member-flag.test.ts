import { expect, test } from "vitest";
import { memberFlag, splitMembers } from "./member-flag";

test.each([
  ["arn:aws:eks:eu-west-1:1:cluster/a", "--member eu=arn:aws:eks:eu-west-1:1:cluster/a"],
  ["it's $HOME", String.raw`--member 'eu=it'\''s $HOME'`],
  ["cn=me,ou=ops", String.raw`--member 'eu=cn=me\,ou=ops'`],
])("the flag for the context %s is %s", (context, flag) => expect(memberFlag("eu", context)).toBe(flag));

test("a comma separates members, unless it has a backslash or no member follows", () => {
  expect(splitMembers(String.raw`eu=cn=me\,ou=ops, us=a,b,ap=corp\me`)).toEqual([
    "eu=cn=me,ou=ops",
    "us=a,b",
    String.raw`ap=corp\me`,
  ]);
});
