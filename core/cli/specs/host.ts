// The commands of an operator.
import type { ArgumentSpec, CommandSpec } from "../command.ts";
import { JSON_FLAG } from "./parts.ts";

const DATABASE = {
  database: { brief: "An SQLite file or a postgres:// URL (default in the data folder)", value: "URL" },
};
const PLAYER: ArgumentSpec = { name: "NAME" };

export const HOST_COMMANDS: CommandSpec[] = [
  {
    name: "serve",
    brief: "Host an arcade, to play over SSH and in the browser",
    details: "A limit of 0 is none.",
    flags: {
      ssh: { brief: "The port for SSH (default 2222); 0 picks a free one", value: "PORT|off" },
      http: { brief: "The port for browsers (default 8080)", value: "PORT|off" },
      public: { brief: "Listen everywhere, not only on this machine" },
      name: { brief: "What the arcade is called", value: "TEXT" },
      ...DATABASE,
      allow: { brief: "Admit only the keys in an authorized_keys file", value: "FILE" },
      "max-players": { brief: "Players at once (default 1000)", value: "N" },
      "max-per-address": { brief: "Connections from one address (default 64)", value: "N" },
      "max-idle": { brief: "Time without a key press (default 1800)", value: "SECONDS" },
      "max-tables": { brief: "Unfinished tables for one account (default 16)", value: "N" },
      "max-spectators": { brief: "Spectators of one game (default 500)", value: "N" },
      "max-turn": { brief: "Time for a turn at a table (default 60)", value: "SECONDS" },
      "max-login": { brief: "Time to log in (default 60)", value: "SECONDS" },
      "max-stored": { brief: "Stored runs of one account, in MiB (default 256)", value: "N" },
      "trust-proxy": { brief: "Take clients' addresses from a proxy's PROXY or X-Forwarded-For header" },
      proxies: { brief: "Where proxies connect from (default: private networks)", value: "NETWORKS" },
      metrics: { brief: "Serve Prometheus metrics, by default to this machine", value: "[HOST:]PORT" },
      "ssh-address": { brief: "The SSH address to tell players, if it is a proxy's", value: "HOST:PORT" },
      "http-address": { brief: "The web address to tell players, if it is a proxy's", value: "HOST:PORT" },
      advertise: { brief: "With PostgreSQL: where other nodes reach this one", value: "HOST:PORT" },
      lease: {
        brief: "With PostgreSQL: how long a silent node keeps its tables (default 6)",
        value: "SECONDS",
      },
      json: { brief: "Print the ports, and then the log, as lines of JSON" },
    },
  },
  { name: "admin players", brief: "List a host's players", flags: { ...DATABASE, ...JSON_FLAG } },
  { name: "admin ban", brief: "Keep a player out, and hide their scores", args: [PLAYER], flags: DATABASE },
  { name: "admin unban", brief: "Let a player back in", args: [PLAYER], flags: DATABASE },
  { name: "admin rename", brief: "Change a player's name", args: [PLAYER, { name: "NEW" }], flags: DATABASE },
  { name: "admin remove-run", brief: "Delete a host's run", args: [{ name: "ID" }], flags: DATABASE },
  { name: "admin remove-player", brief: "Delete a player and their runs", args: [PLAYER], flags: DATABASE },
  {
    name: "admin backup",
    brief: "Write a whole host to one file",
    args: [{ name: "FILE" }],
    flags: DATABASE,
  },
  {
    name: "admin import",
    brief: "Restore a backup",
    details: "The database must have no players or runs, and no host may be using it.",
    args: [{ name: "FILE" }],
    flags: DATABASE,
  },
];
