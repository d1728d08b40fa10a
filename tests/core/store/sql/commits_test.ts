// Many runs share a commit, and its statements. What goes wrong for one must not touch the others.
import assert from "node:assert/strict";
import { ManualClock } from "../../../../core/base/time/manual_clock.ts";
import { DatabaseFailure } from "../../../../core/store/sql/database.ts";
import {
  COMMIT_DELAY,
  GROUP_SIZE,
  GroupCommit,
  LONGEST_SILENCE,
} from "../../../../core/store/sql/runs/group_commit.ts";
import { until } from "../../../support/host.ts";
import { ending, header, moves, unexpected } from "../support.ts";
import { finish, join, record, tableHeader, testHostStore } from "./support.ts";

/** A run with one move stored, so that its next write is a routine one. `failures` has what its player is told. */
async function playing(runs, changes) {
  const failures = [];
  const writer = runs.create(header(changes), (message) => failures.push(message), moves(1));
  await writer.flush();
  return Object.assign(writer, { failures });
}

/** Gives each writer an entry, in one commit. */
function playAll(writers, entryFor) {
  return Promise.all(writers.map((writer, at) => (writer.append(entryFor(at)), writer.flush())));
}

/** Tells `watch` of each call that a commit of runs makes, before it is made. */
function watchStatements({ db }, watch) {
  const { concurrent } = db;
  const get = (tx, method) => (...query) => (watch(method, ...query), tx[method](...query));
  db.concurrent = (work) => concurrent((tx) => work(new Proxy(tx, { get })));
}

function refuseRows(store, table, test) {
  return store.db.run(`ALTER TABLE ${table} ADD COLUMN trap INTEGER CHECK (NOT (${test}))`);
}

async function assertBytesAddUp({ db }) {
  const wrong = await db.all(
    `SELECT name FROM accounts WHERE stored_bytes <>
     (SELECT coalesce(sum(bytes), 0) FROM run_players JOIN runs ON runs.id = run WHERE account = accounts.id)`,
  );
  assert.deepEqual(wrong, []);
}

testHostStore(
  "entries that nobody waits for are committed soon, in shared transactions",
  async (store, { clock }) => {
    const { runs } = await join(store, "Ada");
    const { concurrent } = store.db;
    let commits = 0;
    store.db.concurrent = (work) => (commits++, concurrent(work));
    const writers = Array.from({ length: 500 }, () => runs.create(header(), unexpected, moves(3)));
    assert.ok(COMMIT_DELAY < 1000 && !writers[0].saved);
    clock.pass(COMMIT_DELAY);
    await until("all to be saved", () => (clock.pass(0), writers.every((writer) => writer.saved)));
    assert.deepEqual([commits, await runs.count()], [Math.ceil(500 / GROUP_SIZE), 500]);
  },
);

testHostStore("what waited for a failing database is saved when it works again", async (store, { clock }) => {
  const { runs } = await join(store, "Ada");
  const writer = runs.create(header(), unexpected, moves(1));
  await writer.flush();
  await store.db.run("ALTER TABLE run_parts RENAME TO away");
  for (const entry of moves(2, 1)) {
    writer.append(entry);
    await writer.flush();
    assert.deepEqual([writer.saved, writer.retrying], [false, true]);
  }
  let committed = false;
  writer.committed().then(() => committed = true);
  await writer.close();
  assert.equal(committed, false);
  await store.db.run("ALTER TABLE away RENAME TO run_parts");
  await until("the retry", () => (clock.pass(COMMIT_DELAY), committed));
  assert.deepEqual([writer.saved, writer.retrying], [true, false]);
  assert.deepEqual((await runs.reopen(writer.id, unexpected)).recording.entries, moves(3));
});

testHostStore(
  "a database that is silent counts as stuck, and one that is slow does not",
  async (store, { clock }) => {
    const { runs } = await join(store, "Ada");
    const [idle, queued] = [await playing(runs), await playing(runs)];
    const { concurrent } = store.db;
    const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
    store.db.concurrent = (work) => (asked.resolve(), answer.promise.then(() => concurrent(work)));
    const first = playing(runs);
    await asked.promise;
    queued.append(moves(2)[1]);
    clock.pass(LONGEST_SILENCE);
    assert.equal(queued.retrying, false);
    clock.pass(1);
    assert.deepEqual([queued.retrying, idle.retrying], [true, false]);
    answer.resolve();
    await first;
    assert.equal(queued.retrying, false);
    await queued.flush();

    const writers = [1, 2, 3, 4].map(() => runs.create(header(), unexpected, moves(1)));
    const stuck = [];
    watchStatements(store, (_, sql) => {
      if (sql.startsWith("INSERT INTO runs")) clock.time += LONGEST_SILENCE;
      stuck.push(writers[0].retrying);
    });
    await Promise.all(writers.map((writer) => writer.flush()));
    assert.deepEqual([new Set(stuck), writers[3].saved], [new Set([false]), true]);
  },
);

testHostStore("a commit whose answer is lost is stored and counted once", async (store) => {
  const { id, runs } = await join(store, "Ada");
  const { concurrent } = store.db;
  const entries = [{ t: 0, move: "é🐍" }, ...moves(3), ending(5)];
  const writer = runs.create(header(), unexpected);
  store.db.concurrent = (work) => concurrent(work).then(() => Promise.reject(new DatabaseFailure("cut")));
  for (const entry of entries) await (writer.append(entry), writer.flush());
  await writer.close();
  assert.equal(writer.saved, false);
  store.db.concurrent = concurrent;
  await writer.committed();
  assert.deepEqual([writer.saved, await runs.count(), (await runs.read(writer.id)).entries], [
    true,
    1,
    entries,
  ]);
  const { bytes } = await store.db.first("SELECT bytes FROM runs");
  assert.deepEqual([(await store.accounts.get(id)).storedBytes, (await runs.leaderboards())[0].count], [
    bytes,
    1,
  ]);
});

testHostStore("a text that is too long for an index, or has a NUL, holds up nobody's run", async (store) => {
  const table = `\0${Array.from({ length: 110 }, () => crypto.randomUUID()).join("")}`;
  const { runs } = await join(store, table);
  await finish(runs, 1, { ranking: { ...header().ranking, table } });
  const [{ id }] = await runs.leaderboards();
  assert.equal((await runs.leaderboards({ id }))[0].count, 1);
});

Deno.test("saving that has fallen behind catches up in larger groups", async () => {
  const [clock, sizes] = [new ManualClock(), []];
  const commits = new GroupCommit((group) => (sizes.push(group.length), clock.time += 200), clock);
  for (let count = 0; count < 600; count++) commits.soon({});
  clock.pass(COMMIT_DELAY);
  for (let turn = 0; turn < 40; turn++, clock.pass(0)) await new Promise((resolve) => setTimeout(resolve));
  assert.deepEqual(sizes, [64, 512, 24]);
});

testHostStore("more moves for many runs share three statements, and a table adds one", async (store) => {
  const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
  const table = store.tableRuns([ada.id, bob.id]);
  const writers = await Promise.all(
    [ada.runs, ada.runs, bob.runs].map((runs) => playing(runs)).concat(
      playing(table, tableHeader("Ada", "Bob")),
    ),
  );
  const asked = [];
  watchStatements(store, (method) => asked.push(method));
  const entryFor = (at) => ({ t: 20 + at, move: `"\\\0\ud800 é🐍 ?${at}` });
  await playAll(writers, entryFor);
  assert.deepEqual(asked, ["updateEach", "insertAll", "updateEach", "run"]);
  for (const [at, { id }] of writers.entries()) {
    const { runs } = at < 2 ? ada : bob;
    assert.deepEqual((await (at < 3 ? runs : table).read(id)).entries, [...moves(1), entryFor(at)]);
    const [{ time, moves: count }] = await runs.list({ id });
    assert.deepEqual([time, count], [20 + at, 2]);
  }
  await assertBytesAddUp(store);
});

testHostStore(
  "a shared statement passes over a run whose row is not as its writer left it",
  async (store) => {
    const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
    const writers = await Promise.all([ada, ada, ada, ada, ada, bob].map(({ runs }) => playing(runs)));
    const [usual, taken, exported, lapsed, removed, full] = writers;
    await store.takeRun(ada.id, taken.id);
    await ada.runs.reopen(taken.id, unexpected);
    await ada.runs.export(exported.id);
    await store.db.run("UPDATE runs SET node = NULL WHERE id = ?", lapsed.id);
    await store.removeRun(removed.id);
    await playAll(writers, (at) => ({ t: 10, move: writers[at] === full ? "x".repeat(4000) : 1 }));
    await playAll(writers, () => ({ t: 20, move: 2 }));

    assert.deepEqual(writers.map(({ saved }) => saved), [true, false, true, true, false, false]);
    assert.match([taken, removed, full].map(({ failures }) => failures).join(), /elsewhere.*removed.*4 KiB/);
    for (const { id } of [usual, exported, lapsed]) {
      assert.deepEqual(
        (await ada.runs.read(id)).entries,
        moves(3),
      );
    }
    assert.deepEqual((await ada.runs.read(taken.id)).entries, moves(1));
    assert.deepEqual((await ada.runs.list({ id: exported.id }))[0].marks, ["seed"]);
    assert.ok((await store.heldRuns()).has(lapsed.id));
    await assertBytesAddUp(store);
  },
  { maxStoredBytes: 4096 },
);

testHostStore("a shared statement whose answer is lost is not made twice", async (store) => {
  const { runs } = await join(store, "Ada");
  const writer = await playing(runs);
  const { concurrent } = store.db;
  store.db.concurrent = (work) => concurrent(work).then(() => Promise.reject(new DatabaseFailure("cut")));
  await playAll([writer], () => moves(2)[1]);
  store.db.concurrent = concurrent;
  await playAll([writer], () => moves(3)[2]);
  assert.deepEqual([writer.saved, (await runs.read(writer.id)).entries], [true, moves(3)]);
  await assertBytesAddUp(store);
});

testHostStore(
  "a run that the database refuses fails alone, says so, and can be resumed",
  async (_, { open }) => {
    const problems = [];
    const store = await open(undefined, { onSaveProblem: (problem) => problems.push(problem) });
    const { runs } = await join(store, "Ada");
    await refuseRows(store, "run_parts", "lines LIKE '%poison%'");
    await refuseRows(store, "scores", "duration = 666");
    const writers = await Promise.all(Array.from({ length: 9 }, () => playing(runs)));
    const [badMove, badResult] = [writers[2], writers[7]];
    const badStart = runs.create(header({ seed: "poison" }), () => {}, moves(1));
    badMove.append({ t: 5, move: "poison" });
    badResult.append(ending(1, 666));
    const good = writers.filter((writer) => writer !== badMove && writer !== badResult);
    await Promise.all([
      badMove.committed(),
      badResult.close(),
      badStart.close(),
      playAll(good, () => moves(2)[1]),
    ]);

    for (const { id, saved, failures } of good) {
      assert.deepEqual([saved, failures, (await runs.read(id)).entries], [true, [], moves(2)]);
    }
    await badMove.close();
    for (const { id, saved, retrying, failures } of [badMove, badResult]) {
      assert.match(
        failures.join("|"),
        /^This run is not being saved: the arcade's database refuses it[^|]*$/,
      );
      assert.deepEqual([saved, retrying], [false, false]);
      assert.deepEqual((await runs.reopen(id, unexpected)).recording.entries, moves(1));
    }
    const named = problems.map((problem) => /^Run (\w+) cannot be saved\..*constraint/.exec(problem)?.[1]);
    assert.deepEqual(named.sort(), [badMove.id, badResult.id, badStart.id].sort());
    assert.deepEqual([store.commits.failing, await runs.count()], [false, 9]);
    await assertBytesAddUp(store);
  },
);

testHostStore("so does a run that meets a damaged row, or cannot even be let go of", async (store) => {
  const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
  const daily = { daily: "2030-01-31" };
  await store.db.run("UPDATE runs SET summary = '{' WHERE id = ?", await record(ada.runs, moves(1), daily));
  const stuck = await playing(ada.runs, { game: "stuck" });
  await refuseRows(store, "runs", "game = 'stuck' AND node IS NULL");
  const [second, , id] = await Promise.all([playing(ada.runs, daily), stuck.close(), finish(bob.runs, 1)]);
  assert.match(second.failures.join(), /refuses it/);
  assert.deepEqual([await bob.runs.rank(id), stuck.saved, store.commits.failing], [
    { rank: 1, of: 1 },
    true,
    false,
  ]);
});

Deno.test("a write that is refused once is tried again, and an outage meanwhile gives up nobody", async () => {
  const refused = new DatabaseFailure("a lost race", undefined, "bad data");
  const [clock, written, outages] = [new ManualClock(), [], []];
  const failures = [refused, undefined, refused, refused, new DatabaseFailure("down")];
  const commits = new GroupCommit((group) => {
    const failure = failures.shift();
    if (failure) throw failure;
    written.push(group.map(({ id }) => id).join(""));
  }, clock);
  const members = [..."abcd"].map((id) => ({ id, noteOutage: () => outages.push(id), giveUp: assert.fail }));
  await Promise.all(members.map((member) => commits.now(member)));
  assert.deepEqual([written, outages, commits.failing], [["ab"], ["c", "d"], true]);
  await until("the retry", () => (clock.pass(COMMIT_DELAY), !commits.failing));
  assert.deepEqual(written, ["ab", "cd"]);
});
