import { onTestFinished } from "vitest";
import { SHARED_RULES } from "@/core/diagnosis/rules";

/** Adds a rule that throws for the services of this name, until the test ends or `cure` is called. */
export function throwingRule(name: string) {
  let faulty = true;
  const rule = ({ id }) => (faulty && id.name === name ? null.findings : []);
  SHARED_RULES.push(rule);
  onTestFinished(() => void SHARED_RULES.splice(SHARED_RULES.indexOf(rule), 1));
  return {
    cure() {
      faulty = false;
    },
  };
}
