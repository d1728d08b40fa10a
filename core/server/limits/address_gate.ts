import { Failure } from "../../base/errors.ts";
import type { Clock } from "../../base/time/clock.ts";
import { CONNECTION_BURST, CONNECTIONS_PER_SECOND } from "./limits.ts";
import { TokenBucket } from "./token_bucket.ts";

/** What an address is counted as. One IPv6 subscriber has a whole /64 to choose from. */
export function addressGroup(address: string): string {
  const url = `http://[${address.replace(/%.*/, "")}]`;
  if (!URL.canParse(url)) return address;
  const [head, tail = []] = new URL(url).hostname.slice(1, -1).split("::")
    .map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  if (groups.slice(0, 6).join(":") !== "0:0:0:0:0:ffff") return `${groups.slice(0, 4).join(":")}::/64`;
  // A socket that listens for both kinds reports an IPv4 address in this form.
  return groups.slice(6).map((hex) => parseInt(hex, 16)).flatMap((pair) => [pair >> 8, pair & 255]).join(".");
}

/** Limits how many connections each address has, and how fast it makes them. */
export class AddressGate {
  readonly #clock: Clock;
  readonly #most: number;
  readonly #groups = new Map<string, { open: number; rate: TokenBucket }>();

  /** If `most` is 0 it refuses nothing. */
  constructor(clock: Clock, most: number) {
    this.#clock = clock;
    this.#most = most;
  }

  /** Counts a connection until the function that it returns is called, or throws a `Failure`. */
  enter(address: string): () => void {
    if (this.#most === 0) return () => {};
    const key = addressGroup(address);
    const group = this.#groups.get(key) ?? {
      open: 0,
      rate: new TokenBucket(this.#clock, CONNECTIONS_PER_SECOND, Math.max(CONNECTION_BURST, 2 * this.#most)),
    };
    this.#groups.set(key, group);
    if (group.open >= this.#most) {
      throw new Failure(
        `Too many connections from your address (the limit is ${this.#most}): close one first.`,
      );
    }
    if (!group.rate.take()) throw new Failure("Your address connects too often: wait a minute.");
    group.open++;
    let counted = true;
    return () => {
      if (counted) group.open--;
      counted = false;
    };
  }

  /** Forgets the addresses that would be treated as new anyway. */
  sweep(): void {
    for (const [key, { open, rate }] of this.#groups) if (open === 0 && rate.isFull) this.#groups.delete(key);
  }
}
