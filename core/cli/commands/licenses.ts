import { readNotices } from "../../base/shipped.ts";
import type { Call } from "../command.ts";

const RULE = "=".repeat(80);

export function licenses({ flags, io }: Call): void {
  const { program, runtime } = readNotices();
  const notices = Deno.build.standalone ? [...program, { ...runtime, version: Deno.version.deno }] : program;
  if (flags.json) {
    return io.printJson(notices.map((notice) => ({ ...notice, version: notice.version ?? null })));
  }
  for (const { name, version, license, text } of notices) {
    io.print(RULE, `${name}${version ? ` ${version}` : ""} (${license})`, RULE, "", text, "");
  }
}
