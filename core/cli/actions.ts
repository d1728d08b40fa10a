import type { Action } from "./command.ts";

/** The code of each command in the table, by its name. It is loaded only when the command runs. */
export const ACTIONS: Record<string, () => Promise<Action>> = {
  "": async () => (await import("./commands/launcher.ts")).launcher,
  "play": async () => (await import("./commands/play.ts")).play,
  "list": async () => (await import("./commands/list.ts")).list,
  "resume": async () => (await import("./commands/resume.ts")).resume,
  "runs": async () => (await import("./commands/runs.ts")).runs,
  "scores": async () => (await import("./commands/scores.ts")).scores,
  "replay": async () => (await import("./commands/replay.ts")).replay,
  "verify": async () => (await import("./commands/verify.ts")).verify,
  "export": async () => (await import("./commands/export.ts")).exportRun,
  "simulate": async () => (await import("./commands/simulate.ts")).simulateGames,
  "analyze": async () => (await import("./commands/analyze.ts")).analyze,
  "plugin new": async () => (await import("./commands/plugin_new.ts")).pluginNew,
  "plugin dev": async () => (await import("./commands/plugin_dev.ts")).pluginDev,
  "plugin check": async () => (await import("./commands/plugin_check.ts")).pluginCheck,
  "plugin pack": async () => (await import("./commands/plugin_pack.ts")).pluginPack,
  "plugin add": async () => (await import("./commands/plugin_manage.ts")).pluginAdd,
  "plugin list": async () => (await import("./commands/plugin_manage.ts")).pluginList,
  "plugin update": async () => (await import("./commands/plugin_manage.ts")).pluginUpdate,
  "plugin remove": async () => (await import("./commands/plugin_manage.ts")).pluginRemove,
  "config": async () => (await import("./commands/config.ts")).config,
  "doctor": async () => (await import("./commands/doctor.ts")).doctor,
  "licenses": async () => (await import("./commands/licenses.ts")).licenses,
  "completions": async () => (await import("./commands/completions.ts")).completions,
};
