// A real `ttycade serve` on free ports of 127.0.0.1, and the real OpenSSH client.
import { cleanEnvironment, FROM_SOURCE, scratchFolder, ttycade } from "./cli.ts";
import { sleep } from "./emulator.ts";
import { lacks } from "./programs.ts";
import { PtySession } from "./pty.ts";

const PATIENCE = Number(Deno.env.get("PATIENCE") ?? 60_000);

/** For a test's `ignore`. */
export function lacksSsh() {
  return lacks("ssh") || lacks("ssh-keygen");
}

export async function until(what, test) {
  for (const began = Date.now(); !await test(); await sleep(10)) {
    if (Date.now() - began > PATIENCE) throw new Error(`Gave up waiting for ${what}.`);
  }
}

/** Someone with a new key. A person with only a `name` is a guest. */
export function newPerson(name, type = "ed25519") {
  const key = `${scratchFolder()}/key`;
  const args = ["-q", "-t", type, ...type === "rsa" ? ["-b", "2048"] : [], "-N", "", "-C", "test", "-f", key];
  new Deno.Command("ssh-keygen", { args }).outputSync();
  return { name, key, publicKey: Deno.readTextFileSync(`${key}.pub`).trim() };
}

async function collect(stream, add) {
  for await (const text of stream.pipeThrough(new TextDecoderStream())) await add(text);
}

class TestHost {
  /** `{ ssh, http }` */
  ports;
  stdout = "";
  stderr = "";
  status;
  /** Once it is set, nobody reads the log until the host has ended. */
  unread = false;
  #finished;

  constructor(flags, { home = scratchFolder(), program = FROM_SOURCE, env } = {}) {
    const free = ["--ssh", "--http"].flatMap((flag) => flags.includes(flag) ? [] : [flag, "0"]);
    this.home = home;
    this.process = new Deno.Command(program[0], {
      args: [...program.slice(1), "serve", "--json", ...free, ...flags],
      cwd: home,
      env: cleanEnvironment(home, env),
      clearEnv: true,
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.#finished = Promise.all([
      this.process.status,
      collect(this.process.stdout, (text) => (this.stdout += text, this.unread && this.process.status)),
      collect(this.process.stderr, (text) => this.stderr += text),
    ]).then(([status]) => this.status = status);
  }

  /** The log so far. */
  get events() {
    return this.stdout.split("\n").slice(1, -1).map((line) => JSON.parse(line));
  }

  /** The words of an ssh command that uses nothing of the machine's own set-up. */
  sshCommand({ name, key }, words = [], options = []) {
    const settings = [
      `UserKnownHostsFile=${this.home}/known_hosts`,
      "GlobalKnownHostsFile=/dev/null",
      "HostKeyAlias=arcade",
      "StrictHostKeyChecking=accept-new",
      "IdentityAgent=none",
      "LogLevel=ERROR",
      "SendEnv=LANG LC_* COLORTERM COLORFGBG NO_COLOR",
      ...key ? ["IdentitiesOnly=yes", `IdentityFile=${key}`] : ["PubkeyAuthentication=no"],
    ];
    const target = ["-p", String(this.ports.ssh), "-l", name, "127.0.0.1"];
    const command = typeof words === "string" ? [words] : words;
    return [
      "ssh",
      "-F",
      "/dev/null",
      ...options,
      ...settings.flatMap((each) => ["-o", each]),
      ...target,
      "--",
      ...command,
    ];
  }

  /** Runs a command without a terminal, and gives `{ code, stdout, stderr }`. */
  run(person, words, { sshOptions, ...options } = {}) {
    return ttycade([], { program: this.sshCommand(person, words, sshOptions), ...options });
  }

  /** What a command prints with --json. It must succeed. */
  async json(person, command) {
    const { code, stdout, stderr } = await this.run(person, `${command} --json`);
    if (code !== 0) throw new Error(`${command} exited with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** `ssh -t` in a pty. Killing its `process` cuts the link, and SIGSTOP stalls it. */
  open(person, words, { sshOptions = [], ...options } = {}) {
    return new PtySession(this.sshCommand(person, words, ["-t", ...sshOptions]), options);
  }

  /** Sends a signal, and gives the exit code. */
  async stop(signal = "SIGTERM") {
    try {
      this.process.kill(signal);
    } catch {
      // It has ended already.
    }
    return (await this.#finished).code;
  }

  async [Symbol.asyncDispose]() {
    await this.stop("SIGKILL");
  }
}

/** Starts a host and waits until it is ready. With the `home` of an earlier one, it is that host again. */
export async function startHost(flags = [], options = {}) {
  const host = new TestHost(flags, options);
  await until("the host to start", () => host.stdout.includes("\n") || host.status);
  if (host.status) throw new Error(`The host exited with ${host.status.code}: ${host.stderr}`);
  host.ports = JSON.parse(host.stdout.split("\n")[0]);
  return host;
}
