import assert from "node:assert/strict";
import * as fc from "fast-check";
import { concatenate } from "../../../core/base/files.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { SandboxEnded } from "../../../core/sandbox/host/sandbox_ended.ts";
import { encodeFrame, readFrames } from "../../../core/sandbox/process/frames.ts";
import { startProcess } from "../../../core/sandbox/process/parent.ts";
import { IDLE_TIME, SandboxPool } from "../../../core/sandbox/process/pool.ts";
import { ROOT } from "../../support/cli.ts";
import { ended, isRunning } from "../../support/processes.ts";
import { soakTest } from "../../support/soak.ts";
import { counterWith, SETUP, VIEW, VIEWER } from "./plugins.ts";

const STICK = "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)";
const UNRULY = {
  callbacks: `apply({ move, state }) {
      if (move === "stick") ${STICK};
      if (move === "swell") for (const kept = [];;) kept.push(new ArrayBuffer(1 << 22));
      state.word = move;
    },
    draw({ canvas, state }) { canvas.text(0, 0, state.word); }`,
};

function openPool() {
  const [clock, pids] = [new ManualClock(), []];
  const pool = new SandboxPool(clock, async (boot, listener) => {
    const child = await startProcess(boot, listener);
    pids.push(child.pid);
    return child;
  });
  async function play(hash) {
    const game = await pool.load(hash, () => Promise.resolve(counterWith(UNRULY)));
    const machine = game.createMachine();
    await machine.start(SETUP);
    await machine.addViewer(VIEWER, 0);
    return { game, machine };
  }
  const close = () => pool.close().then(() => Promise.all(pids.map(ended)));
  return { clock, pids, play, [Symbol.asyncDispose]: close };
}

Deno.test("frames arrive whole, however the pipe cuts them", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(fc.string({ unit: "grapheme" }), fc.uint8Array())),
      fc.integer({ min: 1, max: 40 }),
      async (messages, size) => {
        const bytes = concatenate(messages.map(encodeFrame));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.slice(at * size, (at + 1) * size));
        assert.deepEqual(await Array.fromAsync(readFrames(chunks)), messages);
      },
    ),
    { seed: 1 },
  ));

Deno.test("a package's matches share one process, each gets its own picture, and it ends when idle", async () => {
  await using pool = openPool();
  const players = await Promise.all(["a", "a", "a"].map(pool.play));
  assert.equal(pool.pids.length, 1);
  await Promise.all(players.map(({ machine }, at) => machine.apply(`secret ${at}`, 0, 0)));
  const pictures = await Promise.all(players.map(({ machine }) => machine.draw(VIEWER, VIEW)));
  assert.deepEqual(pictures.map(({ cells }) => cells.lines()[0]), ["secret 0", "secret 1", "secret 2"]);

  // Unloading twice must not count for two users.
  for (const at of [0, 0, 1]) players[at].game.unload();
  pool.clock.pass(IDLE_TIME);
  await assert.rejects(players[0].machine.checksum());
  await players[2].machine.checksum();
  players[2].game.unload();
  pool.clock.pass(IDLE_TIME - 1);
  const late = await pool.play("a");
  pool.clock.pass(IDLE_TIME);
  await late.machine.checksum();
  late.game.unload();
  assert.deepEqual(pool.pids.map(isRunning), [true]);
  pool.clock.pass(IDLE_TIME);
  await ended(pool.pids[0]);
});

soakTest(
  "a plugin that sticks, swells or is killed ends only its own matches, and can be played again",
  async () => {
    await using pool = openPool();
    const [bystander, sameGame, culprit] = [
      await pool.play("other"),
      await pool.play("a"),
      await pool.play("a"),
    ];
    const fault = { message: "apply took more than 2 seconds", stuck: false };
    const sticking = assert.rejects(culprit.machine.apply("stick", 0, 0), fault);
    assert.match(await Promise.race([sticking, bystander.machine.checksum()]), /^\w{8}$/);
    await sticking;
    await assert.rejects(sameGame.machine.checksum(), fault);
    await assert.rejects(sameGame.machine.checksum(), SandboxEnded);
    await ended(pool.pids[1]);

    await assert.rejects((await pool.play("a")).machine.apply("swell", 0, 0), /more than 256 MiB/);
    await ended(pool.pids[2]);
    await bystander.machine.checksum();
    Deno.kill(pool.pids[0], "SIGKILL");
    await assert.rejects(bystander.machine.checksum(), { message: /its process was ended/, stuck: false });
  },
);

Deno.test("a process does not outlive a host that is killed, even while its game is stuck", async () => {
  const script = `
    import { loadRemoteGame } from "./core/sandbox/host/remote_game.ts";
    import { startProcess } from "./core/sandbox/process/parent.ts";
    import { counterWith, SETUP } from "./tests/core/sandbox/plugins.ts";
    let child;
    const start = async (...args) => child = await startProcess(...args);
    const game = await loadRemoteGame(counterWith({ callbacks: "start() { ${STICK} }" }), { start });
    game.createMachine().start(SETUP);
    console.log(String(child.pid));
    setTimeout(() => Deno.kill(Deno.pid, "SIGKILL"), 100);`;
  const host = await new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd: ROOT }).output();
  assert.equal(host.signal, "SIGKILL");
  await ended(Number(new TextDecoder().decode(host.stdout)));
});
