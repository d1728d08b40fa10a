/** A game's "no" to options, a move or a file. Make one with `refuse`. */
export class Refusal {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Return this before changing anything. The player is shown `reason`; without one a move is just ignored. */
export function refuse(reason = ""): Refusal {
  return new Refusal(reason);
}
