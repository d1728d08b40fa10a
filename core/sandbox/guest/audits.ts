// Wraps a game's rules so that they throw where they break the contract in a way that only shows from inside.
import type { Manifest } from "../../engine/game/manifest.ts";
import type { Game } from "../../sdk/contract.ts";
import type { Size } from "../../sdk/grid.ts";
import { Refusal } from "../../sdk/refusal.ts";
import type { Status } from "../../sdk/values.ts";
import type { Audit } from "../protocol.ts";
import { BlindCanvas } from "./blind_canvas.ts";
import { mistakes } from "./mistakes.ts";
import { wrapCallbacks } from "./wrap_callbacks.ts";

/** What a value is, if JSON would not give it back as it was. */
function lossOf(value: unknown): string | undefined {
  if (typeof value === "number") {
    return Object.is(value, -0) ? "-0" : Number.isFinite(value) ? undefined : String(value);
  }
  if (typeof value === "string" || typeof value === "boolean" || value === null) return undefined;
  if (typeof value !== "object") return value === undefined ? "undefined" : `a ${typeof value}`;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === Array.prototype) return undefined;
  return `an instance of ${value.constructor?.name ?? "nothing"}`;
}

/** A view may hold the same object twice, since nothing changes it. */
function assertPlain(root: unknown, name: "state" | "view"): void {
  // Where each object was met. Paths are spelled out only for a message, since states can be large.
  const homes = new Map<unknown, [parent: unknown, key: string | number]>();
  function pathOf(parent: unknown, key: string | number): string {
    if (parent === undefined) return name;
    return pathOf(...homes.get(parent)!) + (typeof key === "number" ? `[${key}]` : `.${key}`);
  }
  function visit(value: unknown, parent: unknown, key: string | number): void {
    const loss = lossOf(value);
    if (loss) throw new Error(`${pathOf(parent, key)} is ${loss}, which JSON cannot hold.`);
    if (typeof value !== "object" || value === null) return;
    if (homes.has(value)) {
      if (name === "view") return;
      const paths = `${pathOf(...homes.get(value)!)} and ${pathOf(parent, key)}`;
      throw new Error(`${paths} are the same object, but would be two in a JSON copy: copy it.`);
    }
    homes.set(value, [parent, key]);
    for (const inner of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      // A copy lacks a field that is undefined, and so reads the same there.
      const item = (value as Record<string, unknown>)[inner];
      if (item !== undefined || typeof inner === "number") visit(item, value, inner);
    }
  }
  visit(root, undefined, "");
}

function plainState(game: Game): Game {
  const rules = wrapCallbacks(game, ["start", "apply", "tick"], (rule, call) => {
    const result = rule(call);
    if (!(result instanceof Refusal)) assertPlain("state" in call ? call.state : result, "state");
    return result;
  });
  // Drawing from a copy shows whether the view alone is enough, as it must be for a bot elsewhere.
  return wrapCallbacks(rules, ["view"], (view, call) => {
    const seen = view(call);
    assertPlain(seen, "view");
    return JSON.parse(JSON.stringify(seen));
  });
}

// deno-fmt-ignore
const INEXACT = [
  "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
  "exp", "expm1", "log", "log1p", "log2", "log10", "cbrt", "hypot",
];

type Method = (this: unknown, ...args: never[]) => unknown;
let inRules = false;
let trapped = false;

/** Replaces a built-in with one that throws in the rules, if `objection` has one to its arguments. */
function trap(
  owner: object,
  name: string,
  objection: (self: never, ...args: never[]) => string | false,
): void {
  const methods = owner as Record<string, Method>;
  const original = methods[name];
  methods[name] = function (...args) {
    const problem = inRules && objection(this as never, ...args);
    if (problem) {
      throw new Error(`${problem} differs between JavaScript engines, so the rules may not use it.`);
    }
    return original.apply(this, args);
  };
}

/** Whether a comparator contradicts itself about any two neighbours. */
function isInconsistent(items: unknown[], compare?: (a: unknown, b: unknown) => number): boolean {
  return compare !== undefined && items.some((item, at) => {
    const other = items[Math.max(0, at - 1)];
    return at > 0 && Math.sign(compare(item, other) || 0) !== -Math.sign(compare(other, item) || 0);
  });
}

function setTraps(): void {
  for (const name of INEXACT) trap(Math, name, () => `Math.${name}`);
  trap(Math, "pow", (_, _base, power: number) => !Number.isInteger(power) && "a fractional power");
  for (const name of ["localeCompare", "toLocaleLowerCase", "toLocaleUpperCase"]) {
    trap(String.prototype, name, () => name);
  }
  for (const owner of [Object.prototype, Array.prototype, Number.prototype]) {
    trap(owner, "toLocaleString", () => "toLocaleString");
  }
  for (const name of ["sort", "toSorted"]) {
    trap(
      Array.prototype,
      name,
      (items, compare) =>
        isInconsistent(items, compare) && "sorting with a comparator that contradicts itself",
    );
  }
}

function portableMaths(game: Game): Game {
  if (!trapped) setTraps();
  trapped = true;
  return wrapCallbacks(game, ["start", "apply", "tick", "status", "due"], (rule, call) => {
    inRules = true;
    try {
      return rule(call);
    } finally {
      inRules = false;
    }
  });
}

/** Api 1 ignores these without a word, so a secret would be shown to all. */
function onlyApi1(game: Game): Game {
  return wrapCallbacks(game, ["status"], (status, call) => {
    const result = status(call) as Status | undefined;
    const ignored = [...game.view ? ["view"] : [], ...result?.seats ? ["status.seats"] : []];
    if (ignored.length > 0) throw new Error(`"api": 1 ignores ${ignored.join(" and ")}`);
    return result;
  });
}

/** A request with the field `blind` is drawn on a canvas of that size that keeps no cells. */
function drawBlind(game: Game): Game {
  return wrapCallbacks(game, ["draw", "thumbnail"], (draw, call) => {
    const { blind, ...rest } = call as { blind?: Size };
    return draw(blind ? Object.assign(rest, { canvas: new BlindCanvas(blind) }) : rest);
  });
}

export const AUDITS: Record<Audit, (game: Game, manifest: Manifest) => Game> = {
  "plain-state": plainState,
  "portable-maths": portableMaths,
  "api-1": onlyApi1,
  mistakes,
  blind: drawBlind,
};
