import { UsageError } from "../../base/errors.ts";
import { normalizeName } from "../../base/names.ts";
import { textWidth } from "../../sdk/text.ts";
import type { Address } from "../../server/public_addresses.ts";
import { DEFAULT_LIMITS, type Limits } from "../../server/limits/limits.ts";
import { NEARBY } from "../../server/proxy/proxies.ts";
import type { Call } from "../command.ts";
import { numberFlag, textFlag } from "../parse.ts";
import { LOOPBACK } from "./listen.ts";

const MAX_PORT = 65535;
const MAX_NAME_WIDTH = 40;
const MAX_LEASE_SECONDS = 600;

export interface ServeFlags {
  name: string;
  /** It listens on every address of the machine, and not only on loopback. */
  everywhere: boolean;
  /** A port that is missing is off. */
  ssh?: number;
  http?: number;
  /** Where players reach each port, if that is at a proxy or a balancer. */
  sshAddress?: Address;
  httpAddress?: Address;
  /** Where other nodes reach this one. */
  advertise?: Address;
  metrics?: Address;
  /** As typed. Without them, nobody is believed about who is connecting. */
  proxies?: string;
  /** In milliseconds. */
  leaseTime?: number;
  maxStoredBytes?: number;
  limits: Limits;
}

/** A flag's whole number, or `undefined` if the flag is not given. */
function limitFlag(call: Call, name: string): number | undefined {
  return numberFlag(call, name, 0, 1_000_000);
}

function portFlag(call: Call, name: string, standard: number): number | undefined {
  if (textFlag(call, name)?.toLowerCase() === "off") return undefined;
  return numberFlag(call, name, 0, MAX_PORT, ", or off") ?? standard;
}

function addressFlag(call: Call, flag: string, example: string): Address | undefined {
  const text = textFlag(call, flag);
  if (text === undefined) return undefined;
  const [, name, ipv6, port] = /^(?:([a-z\d][a-z\d.-]*)|\[([a-f\d:]+)\]):([1-9]\d*)$/i.exec(text) ?? [];
  if (port && URL.canParse(`http://${text}`)) return { hostname: name ?? ipv6, port: Number(port) };
  throw new UsageError(`--${flag} cannot be "${text}": use HOST:PORT, such as ${example}.`);
}

function metricsFlag(call: Call): Address | undefined {
  const isPort = /^\d+$/.test(textFlag(call, "metrics") ?? "");
  if (isPort) return { hostname: LOOPBACK, port: numberFlag(call, "metrics", 0, MAX_PORT)! };
  return addressFlag(call, "metrics", "10.0.0.5:9464, or only a port");
}

function proxiesFlag(call: Call): string | undefined {
  const list = textFlag(call, "proxies");
  if (call.flags["trust-proxy"] === true) return list ?? NEARBY;
  if (list !== undefined) throw new UsageError("--proxies does nothing by itself: add --trust-proxy.");
  return undefined;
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
    players: limitFlag(call, "max-players") ?? DEFAULT_LIMITS.players,
    perAddress: limitFlag(call, "max-per-address") ?? DEFAULT_LIMITS.perAddress,
    idleSeconds: limitFlag(call, "max-idle") ?? DEFAULT_LIMITS.idleSeconds,
    loginSeconds: limitFlag(call, "max-login") ?? DEFAULT_LIMITS.loginSeconds,
    tables: limitFlag(call, "max-tables") ?? DEFAULT_LIMITS.tables,
    spectators: limitFlag(call, "max-spectators") ?? DEFAULT_LIMITS.spectators,
    turnSeconds: limitFlag(call, "max-turn") ?? DEFAULT_LIMITS.turnSeconds,
  };
  const advertise = addressFlag(call, "advertise", "10.0.0.5:7070");
  if (advertise && (advertise.port === ssh || advertise.port === http)) {
    throw new UsageError(
      `--advertise is for other nodes, and needs a port of its own: players' links follow --http-address.`,
    );
  }
  const lease = numberFlag(call, "lease", 1, MAX_LEASE_SECONDS, " (seconds)");
  const mebibytes = limitFlag(call, "max-stored");
  return {
    name,
    everywhere: call.flags.public === true,
    ssh,
    http,
    sshAddress: addressFlag(call, "ssh-address", "arcade.example.org:22"),
    httpAddress: addressFlag(call, "http-address", "arcade.example.org:443"),
    advertise,
    metrics: metricsFlag(call),
    proxies: proxiesFlag(call),
    leaseTime: lease && 1000 * lease,
    maxStoredBytes: mebibytes && mebibytes * 2 ** 20,
    limits,
  };
}
