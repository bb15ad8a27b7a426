/** The entries under a heading of `--help`, each as its term and its unwrapped description. */
function entriesUnder(heading, help) {
  const section = help.split("\n\n").find((each) => each.startsWith(`${heading}:`)) ?? "";
  return section
    .split(/\n {2}(?=\S)/)
    .slice(1)
    .map((entry) => {
      const [term, ...description] = entry.trim().split(/\s{2,}/);
      return [term, description.join(" ")];
    });
}

export const commandsIn = (help) =>
  entriesUnder("Commands", help)
    .map(([term]) => term.split(" ")[0])
    .filter((name) => name !== "help");

/** Everything in the help text that a script may rely on, one line for each. */
export function promisesIn(help) {
  const operands = /^Usage: .*\[options\](.*)/.exec(help)?.[1].match(/[[<]/g) ?? [];
  const flags = entriesUnder("Options", help).flatMap(([term, description]) => {
    const [name] = /--[\w-]+/.exec(term);
    const [, short] = /^(-\w),/.exec(term) ?? [];
    const [, choices] = /choices: ((?:"[^"]*"(?:, )?)+)/.exec(description) ?? [];
    const [, preset = "none"] = /default: (.*?)(?:, env: \w+)?\)$/.exec(description) ?? [];
    return [
      term.includes("<") ? "takes a value" : "is a switch",
      `has the default ${preset}`,
      ...(short ? [`is also ${short}`] : []),
      ...(choices?.match(/"[^"]*"/g) ?? []).map((choice) => `accepts ${choice}`),
      ...(description.match(/FAIRLEAD_\w+/g) ?? []).map((variable) => `has the variable ${variable}`),
    ].map((promise) => `${name} ${promise}`);
  });
  return [
    ...operands.map((mark, index) => `operand ${index + 1} is ${mark === "<" ? "required" : "optional"}`),
    ...flags,
  ];
}
