import type { Invitation, InvitationVerb } from "../arcade/lobby.ts";
import { pathOf } from "./web/page/address.ts";

/** The commands that only print. With a terminal, ssh would put carriage returns in their output. */
export const PRINTS =
  /^(builtin:)?(list|runs|scores|ratings|tables|export|name|link|help|share|today|stats|end|delete|restore)(\s|$)|--help/;

export interface Address {
  hostname: string;
  port: number;
}

/** How players get to a host. A way is missing while the host does not listen for it. */
export class PublicAddresses {
  ssh?: Address;
  http?: Address;

  /** The address of the page, without a closing slash. */
  get url(): string | undefined {
    if (!this.http) return undefined;
    const { hostname, port } = this.http;
    const name = hostname.includes(":") ? `[${hostname}]` : hostname;
    return new URL(`${port === 443 ? "https" : "http"}://${name}:${port}`).origin;
  }

  /** The two ways to a table or a challenge. */
  invitation(verb: InvitationVerb, code: string): Invitation {
    return { ssh: this.sshCommand(`${verb} ${code}`), link: this.url && `${this.url}/${verb}/${code}` };
  }

  /** What a visitor would do to run a command, for hints. In a browser, only line mode has a place to type one. */
  spell(command: string, { inBrowser, hasPty }: { inBrowser?: boolean; hasPty: boolean }): string {
    if (!inBrowser) return this.sshCommand(command) ?? command;
    return hasPty ? `${this.url ?? ""}${pathOf(command.split(" "))}` : command || "list";
  }

  /** What runs a command here from a player's shell. Without a command, it opens the launcher. */
  sshCommand(command = ""): string | undefined {
    if (!this.ssh) return undefined;
    const { hostname, port } = this.ssh;
    const terminal = command === "" || PRINTS.test(command) ? "" : "-t";
    // ssh would take a word that starts with a dash for an option of its own.
    const words = command === "--help" ? "help" : command;
    return ["ssh", terminal, port === 22 ? "" : `-p ${port}`, hostname, words].filter(Boolean).join(" ");
  }
}
