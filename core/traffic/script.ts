import { parseIp } from "../gateway/hosts";
import { BY_NAME, mayConnect, type TrafficPlan } from "./plan";
import { CONNECTION_OUTCOMES, type Connection, type Lookup, type Observed } from "./record";

/** Long enough for a lost SYN to be sent twice more. */
const CONNECT_SECONDS = 5;
const AT_ONCE = 24;
const MOST_ADDRESSES = 16;

/**
 * The Pod's program. It is the same for every test: the name and the addresses are its arguments. It must not contain
 * two dollar signs in a row, which the kubelet would reduce to one.
 */
export const SCRIPT = `exec >>/dev/termination-log 2>&1
name=$1 type=$2
shift 2
clock() { now=$EPOCHREALTIME; now=\${now%.*}\${now#*.}; }
report() {
  began=$now
  clock
  echo "$1 \${began:+$(( (now - began) / 1000 ))}$2"
}
# A network plugin may need a moment to admit a new Pod.
sleep 1
# nslookup does not add the search domain to a name that has dots.
domain=cluster.local
for entry in $(grep ^search /etc/resolv.conf); do
  case $entry in svc.*) domain=\${entry#svc.}; break ;; esac
done
clock
said=$(nslookup "-type=$type" "$name.$domain" 2>&1)
found=$(echo "$said" | sed -n '/^Name:/,$ s/^Address: *//p' | head -n ${MOST_ADDRESSES} | xargs)
case $found/$said in
  ?*/*Name:*) report "dns resolved" " $found" ;;
  *NXDOMAIN* | *"No answer"*) report "dns not-found" ;;
  *"timed out"* | *"refused"* | *"find $name"*) report "dns no-server" ;;
  *Server:*) report "dns not-found" ;;
  *) echo "error $said" | head -n 1 ;;
esac
# Of the two builds of nc, the one that has -z is silent about a refusal without -vv.
case $(nc --help 2>&1) in *-z*) flags="-n -vv" ;; *) flags= ;; esac
index=0
while [ $# -gt 1 ]; do
  address=$1 port=$2
  shift 2
  [ "$address" = ${BY_NAME} ] && address=\${found%% *}
  case $address in
    "" | 0.* | 127.* | 169.254.* | ::* | fe[89ab]?:*) echo "$index skipped" ;;
    *)
      clock
      if said=$(nc $flags -w ${CONNECT_SECONDS} "$address" "$port" -e true 2>&1); then report "$index answered"
      else case $said in
        *refused*) report "$index refused" ;;
        *"timed out"*) report "$index timeout" ;;
        *unreachable* | *"No route"*) report "$index no-route" ;;
        *"not permitted"* | *denied*) report "$index denied" ;;
        *) echo "error $said" | head -n 1 ;;
      esac; fi &
  esac
  index=$((index + 1))
  [ $((index % ${AT_ONCE})) = 0 ] && wait
done
wait
echo end
`;

export const argumentsOf = ({ dnsName, family, attempts }: TrafficPlan) => [
  dnsName,
  family === "IPv6" ? "aaaa" : "a",
  ...attempts.flatMap(({ address, port }) => [address, String(port)]),
];

const msOf = (word: string | undefined) => (/^\d+$/.test(word ?? "") ? Number(word) : undefined);

function lookupOf({ dnsName, expected }: TrafficPlan, [outcome, ms, ...words]: string[]): Lookup | undefined {
  const addresses = words.flatMap((word) => parseIp(word) ?? []);
  const base = { dnsName, addresses, lacking: [], ms: msOf(ms) };
  if (outcome === "not-found" || outcome === "no-server") return { ...base, outcome };
  if (addresses.length === 0) return undefined;
  const absent = expected.filter((group) => !group.some((address) => addresses.includes(address)));
  // A long answer is cut, so it only has to name some provider.
  const isRight = absent.length === 0 || (addresses.length >= MOST_ADDRESSES && absent.length < expected.length);
  return isRight && addresses.every(mayConnect)
    ? { ...base, outcome: "resolved" }
    : { ...base, outcome: "wrong-address", lacking: absent.flatMap((group) => group.slice(0, 1)) };
}

/** Reads the Pod's termination message. Undefined unless it accounts for all that was planned. */
export function readReport(plan: TrafficPlan, message: string): Observed | undefined {
  const lines = new Map(
    message
      .split("\n")
      .map((line) => line.split(" "))
      .map(([subject, ...words]) => [subject, words]),
  );
  const lookup = lookupOf(plan, lines.get("dns") ?? []);
  if (!lookup || !lines.has("end")) return undefined;
  const connections: Connection[] = [];
  for (const [index, attempt] of plan.attempts.entries()) {
    const [word, ms] = lines.get(String(index)) ?? [];
    const byName = attempt.address === BY_NAME;
    if (byName && word === "skipped" && lookup.outcome !== "resolved") continue;
    const outcome = CONNECTION_OUTCOMES.find((each) => each === word);
    const address = byName ? lookup.addresses[0] : attempt.address;
    if (!outcome || !address) return undefined;
    connections.push({ ...attempt, address, outcome, ms: msOf(ms) });
  }
  return { lookup, connections };
}
