const MOST_FAULTS = 4;
/** After this many steps every fault is cured, so that the test does not stay in one outage. */
const ROUND = 12;

/**
 * At least `amount` faults and cures. Every kind of fault is drawn before any is drawn again. After a step that is `cured`,
 * no fault stands. During one that `mayMend`, requests may succeed for a moment.
 */
export function* stepsAmong(kinds, pick, amount) {
  const standing = [];
  let undrawn = [];
  const take = (items, item = pick(items)) => items.splice(items.indexOf(item), 1)[0];
  function cure() {
    const fault = take(standing);
    return { name: `cure: ${fault.name}`, apply: fault.cure, mayMend: true, cured: standing.length === 0 };
  }
  function addFault() {
    if (undrawn.length === 0) undrawn = [...kinds];
    const kind = pick(undrawn);
    const fault = kind();
    if (standing.some(({ target }) => target === fault.target)) return cure();
    take(undrawn, kind);
    if (fault.cure) standing.push(fault);
    return { ...fault, mayMend: standing.some(({ mends }) => mends), cured: standing.length === 0 };
  }
  yield { name: "start", apply() {}, cured: true };
  for (let taken = 0; taken < amount; ) {
    for (let step = 0; step < ROUND; step++, taken++)
      yield pick([...Array(MOST_FAULTS).keys()]) < standing.length - 1 ? cure() : addFault();
    for (; standing.length > 0; taken++) yield cure();
  }
}
