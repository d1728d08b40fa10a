// Another instance of the arcade, as far as the store can tell: `actor.ts ROLE DATA [old]`.
import { reopenRun } from "../../../core/store/files/resume.ts";
import { listRuns } from "../../../core/store/files/run_index.ts";
import { RunWriter } from "../../../core/store/files/run_writer.ts";
import { ending, header, moves } from "./support.ts";

const [role, data, age] = Deno.args;

// Older versions of Deno have no file locks.
if (age === "old") delete Deno.FsFile.prototype.tryLockSync;

function say(line) {
  Deno.stdout.writeSync(new TextEncoder().encode(`${line}\n`));
}

function hear() {
  const byte = new Uint8Array(1);
  for (let line = ""; Deno.stdin.readSync(byte); line += String.fromCharCode(byte[0])) {
    if (byte[0] === 10) return line;
  }
}

const roles = {
  /** Plays short runs until it is killed, and shows each move once it is appended. */
  endless() {
    for (;;) {
      const writer = new RunWriter(data, header(), say);
      for (const entry of moves(40)) {
        writer.append(entry);
        say(`${writer.id} ${entry.move}`);
      }
      writer.close();
    }
  },

  /** Plays a run for each score that it is told, and then looks at the scores as the results screen does. */
  async finisher() {
    say("ready");
    for (let score; (score = hear());) {
      const writer = new RunWriter(data, header(), say);
      writer.appendAll(moves(3));
      await listRuns(data);
      writer.append(ending(Number(score)));
      const { runs, problems } = await listRuns(data);
      writer.close();
      say(problems[0] ?? runs.find((run) => run.id === writer.id)?.result?.score);
    }
  },

  /** Resumes each run that it is told, and holds on to it. */
  resumer() {
    const writers = [];
    say("ready");
    for (let id; (id = hear());) {
      try {
        const { writer } = reopenRun(data, id, say);
        writers.push(writer);
        writer.append({ t: 500, move: Deno.pid });
        say("resumed");
      } catch (error) {
        say(error.message);
      }
    }
    for (const writer of writers) writer.close();
  },

  /** Plays one long run, and tells how much of it was saved. */
  marathon() {
    const writer = new RunWriter(data, header(), say);
    let saved = 0;
    for (const entry of moves(500)) {
      writer.append(entry);
      if (writer.saved) saved++;
    }
    writer.close();
    say(`${writer.id} ${saved}`);
  },
};

await roles[role]();
