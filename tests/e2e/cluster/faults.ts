// Three nodes and their database, and the faults that can be done to them.
import { connect, createServer } from "node:net";
import { sleep } from "../../support/emulator.ts";
import { until } from "../../support/host.ts";
import { freePort, startPostgres } from "../../support/postgres.ts";
import { scratchFolder } from "../../support/cli.ts";
import { crashesOf, homeWithTally, startNode } from "./support.ts";

const LEASE = 1000;
const FLAGS = ["--lease", String(LEASE / 1000), "--max-turn", "0", "--max-tables", "0"];

/** One node's way to the database, which can be made to lose what passes. */
export class Wire {
  port = freePort();
  /** "all" is a network that has gone. "answers" lets commits through without the node ever knowing. */
  loses;
  #sockets = new Set();
  #server;

  constructor(target) {
    this.#server = createServer({ noDelay: true }, (node) => {
      const database = connect({ host: "127.0.0.1", port: target, noDelay: true });
      let commits = false;
      node.on("data", (bytes) => this.loses === "all" || database.write(bytes));
      database.on("data", (bytes) => {
        commits ||= this.loses === "answers" && bytes.includes("COMMIT");
        if (commits) database.destroy();
        else if (this.loses !== "all") node.write(bytes);
      });
      for (const [one, other] of [[node, database], [database, node]]) {
        this.#sockets.add(one);
        one.on("error", () => {}).on("close", () => (this.#sockets.delete(one), other.destroy()));
      }
    }).listen(this.port, "127.0.0.1");
  }

  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }

  close() {
    this.#server.close();
    this.cut();
  }
}

export class Arcade {
  /** Each has its `node`, and is `troubled` while a fault of its own lasts. */
  machines = [];
  /** Every process that has been a node. */
  nodes = [];
  #program;
  #repairs = [];
  #database = Promise.resolve();

  static async start(program) {
    const arcade = new Arcade();
    arcade.#program = program;
    arcade.postgres = await startPostgres();
    arcade.home = await homeWithTally();
    arcade.machines = [arcade.home, scratchFolder(), scratchFolder()]
      .map((home) => ({ home, wire: new Wire(arcade.postgres.port) }));
    await Promise.all(arcade.machines.map((machine) => arcade.#boot(machine)));
    return arcade;
  }

  get crashes() {
    return this.nodes.flatMap(crashesOf);
  }

  /** A balancer would know only which nodes are running. */
  get running() {
    return this.machines.map(({ node }) => node).filter(({ status }) => !status);
  }

  /** Each does its harm to a machine, and settles when that has been repaired. */
  faults = {
    kill: (machine) => machine.node.stop("SIGKILL").then(() => this.#boot(machine)),
    terminate: (machine) => machine.node.stop("SIGTERM").then(() => this.#boot(machine)),
    async freeze({ node }, random) {
      node.process.kill("SIGSTOP");
      await sleep(LEASE * (2 + random));
      node.process.kill("SIGCONT");
    },
    async isolate({ wire }, random) {
      wire.loses = "all";
      await sleep(LEASE * (1 + 2 * random));
      wire.loses = undefined;
      wire.cut();
    },
    async loseAnswers({ wire }) {
      wire.loses = "answers";
      await sleep(LEASE / 2);
      wire.loses = undefined;
    },
    cutConnections: () => this.#withDatabase(() => this.postgres.cutConnections()),
    restartDatabase: (_, random) =>
      this.#withDatabase(async () => {
        await this.postgres.stop(random < 0.5 ? "fast" : "immediate");
        await this.postgres.start();
      }),
  };

  /** Begins a fault, while others may still last. One machine is always spared. */
  async harm(fault, choice, random) {
    const well = () => this.machines.filter(({ troubled }) => !troubled);
    await until("a machine to recover", () => well().length > 1);
    const machine = well()[Math.floor(choice * well().length)];
    machine.troubled = true;
    const repair = this.faults[fault](machine, random).finally(() => machine.troubled = false);
    // A failure is reported by `repaired`.
    repair.catch(() => {});
    this.#repairs.push(repair);
  }

  repaired() {
    return Promise.all(this.#repairs);
  }

  async [Symbol.asyncDispose]() {
    await Promise.allSettled(this.#repairs);
    await Promise.all(this.nodes.map((node) => node.stop("SIGKILL")));
    for (const { wire } of this.machines) wire.close();
    this.postgres[Symbol.dispose]();
  }

  #withDatabase(fault) {
    return this.#database = this.#database.then(fault);
  }

  /** Like a service manager, it tries again if the node finds no database. */
  async #boot(machine) {
    const url = this.postgres.url.replace(`:${this.postgres.port}`, `:${machine.wire.port}`);
    const options = { home: machine.home, ...this.#program && { program: this.#program } };
    for (;;) {
      await this.#database;
      const node = await startNode(url, FLAGS, options).catch((error) => {
        if (!/PostgreSQL cannot be used|database failed/.test(error.message)) throw error;
      });
      if (node) return void this.nodes.push(machine.node = node);
    }
  }
}
