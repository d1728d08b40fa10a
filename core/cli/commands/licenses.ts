import { readNotices } from "../../base/shipped.ts";
import type { Call } from "../command.ts";
import { print, printJson } from "../output.ts";

const RULE = "=".repeat(80);

export function licenses({ flags }: Call): void {
  const { program, runtime } = readNotices();
  const notices = Deno.build.standalone ? [...program, { ...runtime, version: Deno.version.deno }] : program;
  if (flags.json) return printJson(notices);
  for (const { name, version, license, text } of notices) {
    print(RULE, `${name}${version ? ` ${version}` : ""} (${license})`, RULE, "", text, "");
  }
}
