import type { Action } from "./command.ts";

async function withSqlStore<Module>(load: () => Promise<Module>): Promise<Module> {
  return (await import("./serve/requirements.ts")).loadHostCode(["./core/store/sql/"], load);
}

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
  "tournament": async () => (await import("./commands/tournament.ts")).tournament,
  "bot new": async () => (await import("./commands/bot_new.ts")).botNew,
  "analyze": async () => (await import("./commands/analyze.ts")).analyze,
  "plugin new": async () => (await import("./commands/plugin_new.ts")).pluginNew,
  "plugin dev": async () => (await import("./commands/plugin_dev.ts")).pluginDev,
  "plugin check": async () => (await import("./commands/plugin_check.ts")).pluginCheck,
  "plugin pack": async () => (await import("./commands/plugin_pack.ts")).pluginPack,
  "plugin add": async () => (await import("./commands/plugin_manage.ts")).pluginAdd,
  "plugin list": async () => (await import("./commands/plugin_manage.ts")).pluginList,
  "plugin update": async () => (await import("./commands/plugin_manage.ts")).pluginUpdate,
  "plugin remove": async () => (await import("./commands/plugin_manage.ts")).pluginRemove,
  "serve": async () => (await import("./commands/serve.ts")).serve,
  "admin players": async () => (await withSqlStore(() => import("./admin/players.ts"))).players,
  "admin ban": async () => (await withSqlStore(() => import("./admin/players.ts"))).ban,
  "admin unban": async () => (await withSqlStore(() => import("./admin/players.ts"))).unban,
  "admin rename": async () => (await withSqlStore(() => import("./admin/players.ts"))).rename,
  "admin remove-run": async () => (await withSqlStore(() => import("./admin/players.ts"))).removeRun,
  "admin remove-player": async () => (await withSqlStore(() => import("./admin/players.ts"))).removePlayer,
  "admin backup": async () => (await withSqlStore(() => import("./admin/backup.ts"))).backup,
  "admin import": async () => (await withSqlStore(() => import("./admin/import.ts"))).importBackup,
  "config": async () => (await import("./commands/config.ts")).config,
  "doctor": async () => (await import("./commands/doctor.ts")).doctor,
  "licenses": async () => (await import("./commands/licenses.ts")).licenses,
  "completions": async () => (await import("./commands/completions.ts")).completions,
};
