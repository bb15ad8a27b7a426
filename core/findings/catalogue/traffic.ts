import { msg, type Text } from "../../language/text";
import { entry } from "./entry";

export const trafficEntries = {
  "traffic-test-failed": entry<{ verdict: Text; fix: Text; cutOff: boolean }>({
    title: msg("A traffic test failed"),
    hop: "network",
    severity: "error",
    datesItself: true,
    foundByTest: true,
    preflight: "ignored",
    summary: ({ verdict }) => verdict,
    why: msg(
      "A Pod in the consumer tried the name, the cluster IP and some endpoints of each provider. Its failure stands until a later test passes, the endpoints that it tried are gone, or an hour is over.",
    ),
    fix: msg("Mend the part that the test names, and test again."),
    advice: ({ fix }) => fix,
  }),
};
