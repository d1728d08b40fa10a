// Another instance of the arcade, as far as the store can tell: `actor.ts ROLE DATA [old]`.
import { ending, header, listRuns, moves, storeIn } from "./support.ts";

const [role, data, age] = Deno.args;

// Deno 2.4 can only wait for a lock.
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
      const writer = storeIn(data).create(header(), say);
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
      const writer = storeIn(data).create(header(), say);
      for (const entry of moves(3)) writer.append(entry);
      await listRuns(data);
      writer.append(ending(Number(score)));
      const { runs, problems } = await listRuns(data);
      writer.close();
      say(problems[0] ?? runs.find((run) => run.id === writer.id)?.result?.score);
    }
  },

  /** Resumes each run that it is told, and holds on to it. */
  async resumer() {
    const writers = [];
    say("ready");
    for (let id; (id = hear());) {
      try {
        const { writer } = await storeIn(data).reopen(id, say);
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
    const writer = storeIn(data).create(header(), say);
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
Deno.exit();
