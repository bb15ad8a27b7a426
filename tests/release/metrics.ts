/** Fairlead's own metrics in a scrape: the type of each, and the labels of its samples. */
export async function metricsAt(port) {
  const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  return [...text.matchAll(/^# TYPE (fairlead_\w+) (\w+)$/gm)].flatMap(([, name, type]) => {
    const samples = text.match(new RegExp(`^${name}(_bucket)?\\{.*`, "gm")) ?? [];
    const labels = new Set(samples.flatMap((sample) => sample.match(/(?<=[{,])\w+(?==")/g)));
    return [`${name} is a ${type}`, ...[...labels].sort().map((label) => `${name} has the label ${label}`)];
  });
}
