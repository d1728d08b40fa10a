import { UsageError } from "../../base/errors.ts";
import { normalizeName } from "../../base/names.ts";
import { textWidth } from "../../sdk/text.ts";
import { DEFAULT_LIMITS, type Limits } from "../../server/limits/limits.ts";
import type { Call } from "../command.ts";
import { textFlag } from "../parse.ts";

const MAX_PORT = 65535;
const MAX_NAME_WIDTH = 40;

export interface ServeFlags {
  name: string;
  /** A port that is missing is off. */
  ssh?: number;
  http?: number;
  advertise?: { hostname: string; port: number };
  limits: Limits;
}

/** A flag's whole number, or `undefined` if the flag is not given. */
export function numberFlag(call: Call, name: string, most = 1_000_000, more = ""): number | undefined {
  const text = textFlag(call, name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new UsageError(`--${name} cannot be "${text}": use a whole number from 0 to ${most}${more}.`);
}

function portFlag(call: Call, name: string, standard: number): number | undefined {
  if (textFlag(call, name)?.toLowerCase() === "off") return undefined;
  return numberFlag(call, name, MAX_PORT, ", or off") ?? standard;
}

function advertiseFlag(call: Call): ServeFlags["advertise"] {
  const text = textFlag(call, "advertise");
  if (text === undefined) return undefined;
  const [, name, ipv6, port] = /^(?:([a-z\d][a-z\d.-]*)|\[([a-f\d:]+)\]):([1-9]\d*)$/i.exec(text) ?? [];
  if (port && URL.canParse(`http://${text}`)) return { hostname: name ?? ipv6, port: Number(port) };
  throw new UsageError(`--advertise cannot be "${text}": use HOST:PORT, such as arcade.example.org:8080.`);
}

export function serveFlags(call: Call): ServeFlags {
  const [ssh, http] = [portFlag(call, "ssh", 2222), portFlag(call, "http", 8080)];
  if (ssh === undefined && http === undefined) {
    throw new UsageError("With --ssh and --http both off, nobody could come in: give one a port.");
  }
  if (ssh && ssh === http) throw new UsageError(`--ssh and --http cannot share port ${ssh}: change one.`);
  const name = normalizeName(textFlag(call, "name") ?? "ttycade");
  if (name === "" || textWidth(name) > MAX_NAME_WIDTH) {
    throw new UsageError(`--name cannot be that: use 1 to ${MAX_NAME_WIDTH} characters that can be seen.`);
  }
  const limits = {
    ...DEFAULT_LIMITS,
    players: numberFlag(call, "max-players") ?? DEFAULT_LIMITS.players,
    perAddress: numberFlag(call, "max-per-address") ?? DEFAULT_LIMITS.perAddress,
    idleSeconds: numberFlag(call, "max-idle") ?? DEFAULT_LIMITS.idleSeconds,
    loginSeconds: numberFlag(call, "max-login") ?? DEFAULT_LIMITS.loginSeconds,
    tables: numberFlag(call, "max-tables") ?? DEFAULT_LIMITS.tables,
    spectators: numberFlag(call, "max-spectators") ?? DEFAULT_LIMITS.spectators,
    turnSeconds: numberFlag(call, "max-turn") ?? DEFAULT_LIMITS.turnSeconds,
  };
  return { name, ssh, http, advertise: advertiseFlag(call), limits };
}
