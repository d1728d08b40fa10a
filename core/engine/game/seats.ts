import type { Json, Seat } from "../../sdk/values.ts";
import type { Options } from "./machine.ts";
import type { Manifest } from "./manifest.ts";

/** Tells seats of the same name apart, as "steady" and "steady 2". */
export function numberNamesakes(seats: readonly Seat[]): Seat[] {
  const taken = new Set<string>();
  return seats.map((seat) => {
    let name = seat.name;
    for (let count = 2; taken.has(name); count++) name = `${seat.name} ${count}`;
    taken.add(name);
    return { ...seat, name };
  });
}

export function seatsOptionName(manifest: Manifest): string | undefined {
  return Object.entries(manifest.options ?? {}).find(([, spec]) => spec.type === "seats")?.[0];
}

export function seatsOf(manifest: Manifest, options: Options): Seat[] | undefined {
  const name = seatsOptionName(manifest);
  return name === undefined ? undefined : options[name] as unknown as Seat[];
}

export function withSeats(manifest: Manifest, options: Options, seats: readonly Seat[]): Options {
  return { ...options, [seatsOptionName(manifest)!]: numberNamesakes(seats) as unknown as Json };
}
