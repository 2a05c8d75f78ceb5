import { assertSameNumbers, timeOffdiag, timePeer } from "./commands.ts";
import { reportMeasurement } from "./measurements.ts";

export interface Peer {
  name: string;
  /** In bench/peers. It takes the same files, and prints what `offdiag eval --json` has for the one model. */
  script: string;
  packages?: string[];
  /** The target ratio of the peer's time to Offdiag's. */
  minSpeedup?: number;
}

/** Times `offdiag eval` and a peer on the same files, whole process each, and checks that their numbers agree. */
export function compareEvalWithPeer(name: string, files: string[], peer: Peer, maxSeconds?: number): void {
  const timing = timeOffdiag(["eval", ...files, "--json"]);
  const peerTiming = timePeer(peer.script, files, { packages: peer.packages });
  assertSameNumbers(Object.values(JSON.parse(timing.stdout).models)[0], JSON.parse(peerTiming.stdout));
  const { minSpeedup = 2 } = peer;
  reportMeasurement({
    name,
    value: timing.seconds,
    unit: "s",
    maxValue: maxSeconds,
    peer: { name: peer.name, value: peerTiming.seconds, minSpeedup },
  });
}
