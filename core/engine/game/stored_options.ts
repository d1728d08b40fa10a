// Options as a run stores them.
import type { Size } from "../../sdk/grid.ts";
import type { Json, Seat } from "../../sdk/values.ts";
import { checksum } from "./checksum.ts";
import type { Options } from "./machine.ts";
import type { Manifest, OptionSpec } from "./manifest.ts";
import { applies } from "./options.ts";

/** A value as it would be typed; a file, which a run stores whole, as a short fingerprint. */
export function valueText(spec: OptionSpec, value: Json): string {
  switch (spec.type) {
    case "flag":
      return value ? "yes" : "no";
    case "size":
      return `${(value as unknown as Size).width}x${(value as unknown as Size).height}`;
    case "file":
      return checksum(value);
    case "seats":
      return (value as unknown as Seat[]).map((seat) => seat.bot ?? "person").join(",");
    default:
      return String(value);
  }
}

/** Whether a stored value is one that typing could have given: a run file may come from anyone. */
export function isPossible(spec: OptionSpec, value: Json | undefined): boolean {
  switch (spec.type) {
    case "flag":
      return typeof value === "boolean";
    case "choice":
      return spec.choices.includes(value as string);
    case "number":
      return typeof value === "number" && value >= spec.min && value <= spec.max &&
        (spec.decimal || Number.isInteger(value));
    case "text":
    case "file":
      return value === undefined || typeof value === "string";
    case "size": {
      const { width, height } = (value ?? {}) as unknown as Size;
      return [width, height].every((side, axis) =>
        Number.isInteger(side) && side >= spec.min[axis] && side <= spec.max[axis]
      );
    }
    case "seats":
      return Array.isArray(value) && value.length >= spec.min && value.length <= spec.max &&
        (value as unknown as Seat[]).every((seat) =>
          typeof seat?.name === "string" && ["string", "undefined"].includes(typeof seat.bot)
        );
  }
}

/** The names of the stored options that are missing, or out of the manifest's range. */
export function impossibleOptions(manifest: Manifest, options: Options): string[] {
  return Object.entries(manifest.options ?? {})
    .filter(([name, spec]) =>
      (applies(spec, options) || options[name] !== undefined) && !isPossible(spec, options[name])
    )
    .map(([name]) => name);
}
