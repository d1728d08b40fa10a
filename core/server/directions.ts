import type { Invitation } from "../arcade/lobby.ts";

/** The commands that only print. With a terminal, ssh would put carriage returns in their output. */
export const PRINTS = /^(builtin:)?(list|runs|scores|ratings|tables|export|name|link|help)\b|--help/;

/** How players get to a host. A way is missing while the host does not listen for it. */
export class Directions {
  hostname = "localhost";
  sshPort?: number;
  httpPort?: number;

  /** The address of the page, without a closing slash. */
  get url(): string | undefined {
    const { hostname, httpPort } = this;
    if (httpPort === undefined) return undefined;
    const name = hostname.includes(":") ? `[${hostname}]` : hostname;
    return new URL(`${httpPort === 443 ? "https" : "http"}://${name}:${httpPort}`).origin;
  }

  /** The two ways to a table. */
  invitation(verb: "join" | "watch", code: string): Invitation {
    return { ssh: this.sshCommand(`${verb} ${code}`), link: this.url && `${this.url}/${verb}/${code}` };
  }

  /** What runs a command here from a player's shell. Without a command, it opens the launcher. */
  sshCommand(command = ""): string | undefined {
    const { hostname, sshPort } = this;
    if (sshPort === undefined) return undefined;
    const terminal = command === "" || PRINTS.test(command) ? "" : "-t";
    // ssh would take a word that starts with a dash for an option of its own.
    const words = command === "--help" ? "help" : command;
    return ["ssh", terminal, sshPort === 22 ? "" : `-p ${sshPort}`, hostname, words].filter(Boolean).join(
      " ",
    );
  }
}
