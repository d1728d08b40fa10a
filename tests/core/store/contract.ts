// What every RunStore must do. A store's own test file calls `testRunStore`.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Failure } from "../../../core/base/errors.ts";
import { MAX_GAME_TIME } from "../../../core/engine/run/log.ts";
import { ending, header, moves, unexpected } from "./support.ts";

const RANKING = header().ranking;

async function play(store, entries, changes) {
  const writer = store.create(header(changes), unexpected);
  for (const entry of entries) writer.append(entry);
  await writer.close();
  return writer.id;
}

/** Stores a finished run, under a player's name by which a test can tell it. */
async function finish(store, player, score, { outcome = "lost", time = 1000, ...changes } = {}) {
  const theirs = await store.ofPlayer?.(player) ?? store;
  return play(theirs, [...moves(1), { t: time, result: { outcome, score } }], { player, ...changes });
}

async function playersOnBoards(store, query) {
  return (await store.leaderboards(query)).map(({ runs }) => runs.map((run) => run.player).join(" "));
}

function plain(value) {
  return JSON.parse(JSON.stringify(value));
}

/**
 * `prepare` makes empty storage for one test, and gives `{ open, dispose }`. Each call of `open` gives a store
 * on that storage for the same player, as another process would have. Where names belong to accounts, a store
 * also has `ofPlayer(name)`, which gives that player's.
 */
export function testRunStore(kind, prepare, { ignore = false } = {}) {
  function test(name, body) {
    Deno.test(`${kind}: ${name}`, { ignore }, async () => {
      const { open, dispose } = await prepare();
      try {
        await body(await open(), await open());
      } finally {
        await dispose();
      }
    });
  }

  test("an empty store has nothing, and a run with no move is not stored", async (store) => {
    const id = await play(store, [{ t: 500 }, { t: 600, do: "hint" }, ending(0)]);
    assert.deepEqual([await store.list(), await store.leaderboards(), await store.problems()], [[], [], []]);
    assert.deepEqual([await store.latestUnfinished(), await store.rank(id)], [undefined, undefined]);
    assert.equal(await store.count(), 0);
  });

  test(
    "after a flush others see each entry, with those that waited for the first move",
    async (store, other) => {
      const writer = store.create(header(), unexpected);
      const entries = [{ t: 0, do: "hint" }];
      assert.equal(writer.append(entries[0]), undefined);
      await writer.flush();
      assert.deepEqual([writer.saved, writer.stored], [false, false]);
      for (const entry of [...moves(3), ending(7)]) {
        entries.push(entry);
        writer.append(entry);
        if (entry.t > 0) assert.equal(writer.stored, true);
        await writer.flush();
        assert.equal(writer.saved, true);
        assert.deepEqual((await other.read(writer.id)).entries, entries);
        assert.equal((await other.list())[0].time, entry.t);
      }
      await writer.close();
      writer.append({ t: 9000, do: "undo" });
      await Promise.all([writer.flush(), writer.close()]);
      assert.deepEqual((await other.read(writer.id)).entries, entries);
    },
  );

  test("a run begins with the entries that it takes over, and keeps the rest in order", async (store) => {
    const writer = store.create(header({ marks: ["takeover"] }), unexpected, moves(3));
    for (const entry of moves(200, 3)) writer.append(entry);
    await writer.close();
    const stored = await store.read(writer.id);
    assert.deepEqual([stored.header, stored.entries], [header({ marks: ["takeover"] }), moves(203)]);
  });

  test("a summary tells a run's facts, and text stays text", async (store, other) => {
    const stats = JSON.parse('{"Length":12,"Grade":"A","7":1,"__proto__":2}');
    const result = { outcome: "won", score: 4.5, winners: [1], stats, seats: [{ score: 1, place: 2 }] };
    const seats = [{ name: "Zoë" }, { name: "steady", bot: "steady" }];
    const facts = { player: `Zoë 🐍'); --"`, daily: "2030-01-31", seats };
    const entries = [{ t: 0, move: 1, seat: 1 }, { t: 30, do: "hint" }, { t: 40, result }];
    const id = await play(store, entries, { ...facts, ttycade: 2, marks: ["seed"] });
    const { game, date, ranking } = header();
    assert.deepEqual(plain(await other.list()), [
      { id, game, revision: 1, date, ranking, ...facts, marks: ["hint", "seed"], time: 40, moves: 1, result },
    ]);
    assert.deepEqual(await other.list({ game: "' OR 1 --" }), []);
  });

  test("the summary of a format 1 run has the seats of its options", async (store) => {
    const players = [{ name: "Ada" }, { name: "steady 2", bot: "steady" }];
    await play(store, moves(1), { options: { none: [], odd: [null], players } });
    assert.deepEqual(plain((await store.list())[0].seats), players);
  });

  test("lists are filtered and paged, the run played last first", async (store) => {
    const walk = await play(store, moves(1));
    const hop = await play(store, [...moves(1), ending(1)], { game: "hop" });
    const bot = await play(store, moves(1), { marks: ["bot"] });
    const undone = await play(store, [...moves(1), ending(1), { t: 9000, do: "undo" }]);
    for (
      const [filter, ids] of [
        [{}, [undone, bot, hop, walk]],
        [{ game: "hop" }, [hop]],
        [{ id: bot }, [bot]],
        [{ finished: true }, [hop]],
        [{ finished: false, byPerson: true, game: "walk" }, [undone, walk]],
        [{ byPerson: false }, [bot]],
      ]
    ) {
      assert.deepEqual((await store.list(filter)).map((run) => run.id), ids);
      assert.equal(await store.count(filter), ids.length);
    }
    assert.deepEqual((await store.list({ offset: 1, limit: 2 })).map((run) => run.id), [bot, hop]);
  });

  test("the run to go on with is the one played last, whatever its date", async (store, other) => {
    const walk = await play(store, moves(4), { date: "2040-01-01" });
    const hop = await play(store, moves(2), { game: "hop", marks: ["bot", "takeover"] });
    await play(store, [...moves(1), ending(1)]);
    await play(store, moves(1), { marks: ["bot"] });
    assert.equal((await store.latestUnfinished()).id, hop);
    assert.equal((await store.latestUnfinished("walk")).id, walk);
    assert.equal(await store.latestUnfinished("other"), undefined);
    const { recording, writer } = await other.reopen(walk, unexpected);
    assert.deepEqual(recording.entries, moves(4));
    writer.append({ t: 700 });
    await writer.close();
    const { id, time } = await store.latestUnfinished();
    assert.deepEqual([id, time], [walk, 700]);
  });

  test("a run that is being played is neither offered nor reopened", async (store, other) => {
    const older = await play(store, moves(1));
    const writer = store.create(header(), unexpected, moves(2));
    await writer.flush();
    for (const rival of [store, other]) {
      assert.equal((await rival.latestUnfinished()).id, older);
      await assert.rejects(rival.reopen(writer.id, unexpected), /being played/);
    }
    await writer.close();
    const tries = await Promise.allSettled(
      [store, other].map((rival) => rival.reopen(writer.id, unexpected)),
    );
    assert.deepEqual(tries.map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
    await tries.find((each) => each.value).value.writer.close();
  });

  test("an id that is unknown, or a path, is no run", async (store) => {
    const id = await play(store, moves(1));
    const noRun = (error) => error instanceof Failure && /There is no run/.test(error.message);
    for (const wrong of ["none", `../runs/${id}`, ""]) {
      await assert.rejects(store.reopen(wrong, unexpected), noRun);
      await assert.rejects(store.read(wrong), noRun);
    }
  });

  test("an entry past a limit stops the saving, says so once, and what came before opens", async (store) => {
    const cyclic = [];
    cyclic.push(cyclic);
    for (
      const entry of [
        { t: MAX_GAME_TIME + 1 },
        { t: 50, move: "é".repeat(40_000) },
        { t: 50, move: JSON.parse("[".repeat(33) + "]".repeat(33)) },
        { t: 50, move: cyclic },
        { t: 50, move: 1, seat: 0 },
        { t: 50, result: { outcome: "won", score: 1, headline: "\x1b[2J" } },
      ]
    ) {
      const failures = [];
      const writer = store.create(header(), (message) => failures.push(message), moves(2));
      writer.append(entry);
      writer.append({ t: 60, move: "after the gap" });
      await writer.flush();
      await writer.close();
      assert.deepEqual([failures.length, writer.saved, writer.stored], [1, false, false]);
      assert.deepEqual((await store.read(writer.id)).entries, moves(2));
    }
  });

  test("runs with awkward values are saved beside each other, and one that cannot be fails alone", async (store) => {
    const text = "\0\ud800'\\u0000";
    const kinds = [
      [{ player: text, ranking: { ...RANKING, table: text, label: text } }, 1],
      [{ package: "ab", revision: Number.MAX_SAFE_INTEGER, date: "9999-12-31" }, Number.MAX_VALUE],
      [{ date: "0000-01-01" }, Number.MIN_VALUE],
      [{ seed: text }, 1],
    ];
    const failures = [];
    const writers = kinds.map(([changes]) =>
      store.create(header(changes), (message) => failures.push(message))
    );
    for (const entryFor of [() => moves(1)[0], () => ({ t: 1, move: text }), ([, score]) => ending(score)]) {
      await Promise.all(writers.map((writer, at) => (writer.append(entryFor(kinds[at])), writer.flush())));
    }
    await Promise.all(writers.map((writer) => writer.close()));
    assert.deepEqual([writers.map(({ saved }) => saved), failures.length], [[true, true, true, false], 1]);
    for (const { id } of writers.slice(0, 3)) {
      assert.equal((await store.read(id)).entries[1].move, text);
      assert.deepEqual(await store.rank(id), { rank: 1, of: 1 });
    }
  });

  test("whatever a writer is given, all that it called saved reads back", (store) => {
    const text = fc.string({ unit: "binary", maxLength: 4 });
    const result = fc.record({
      outcome: fc.constant("won"),
      score: fc.double(),
      stats: fc.dictionary(text, text),
    });
    const entry = fc.record({ t: fc.nat(MAX_GAME_TIME * 1.1 | 0), move: fc.jsonValue(), result }, {
      requiredKeys: ["t"],
    });
    return fc.assert(
      fc.asyncProperty(fc.array(entry, { maxLength: 6 }), async (entries) => {
        const writer = store.create(header(), () => {});
        const saved = [];
        for (const entry of [...moves(1), ...entries]) {
          writer.append(entry);
          await writer.flush();
          if (writer.saved) saved.push(entry);
        }
        await writer.close();
        assert.deepEqual((await store.read(writer.id)).entries, plain(saved));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test("wins rank first, then the score, then the shorter time, then the earlier date", async (store) => {
    await finish(store, "low", 1);
    await finish(store, "late", 9);
    await finish(store, "zoned", 9, { date: "2030-01-31T13:00:00+02:00" });
    await finish(store, "quick", 9, { time: 999, date: "2031-01-01" });
    await finish(store, "high", 9.5, { outcome: "draw", time: 5000 });
    await finish(store, "win", -1e300, { outcome: "won" });
    assert.equal(await store.rank(await play(store, moves(1))), undefined);
    assert.deepEqual(await playersOnBoards(store), ["win high quick zoned late low"]);
    assert.deepEqual(await playersOnBoards(store, { offset: 1, limit: 2 }), ["high quick"]);
    const [{ runs }] = await store.leaderboards();
    for (const [at, { id }] of runs.entries()) {
      assert.deepEqual(await store.rank(id), { rank: at + 1, of: 6 });
    }
    const [{ count, mixedOutcomes }] = await store.leaderboards({ offset: 2, limit: 1 });
    assert.deepEqual([count, mixedOutcomes], [6, true]);
  });

  test("where lower is better the lowest leads, and equalling the best is not beating it", async (store) => {
    const ranking = { ...RANKING, better: "lower" };
    await finish(store, "five", 5, { ranking });
    await finish(store, "two", 2, { ranking });
    await finish(store, "bot", 1, { ranking, marks: ["bot"] });
    const tie = await finish(store, "tie", 2, { ranking, date: "2031-01-01" });
    assert.deepEqual(await playersOnBoards(store), ["two tie five", "bot"]);
    assert.deepEqual(await store.rank(tie), { rank: 2, of: 3 });
  });

  test("games, options, days and marked runs each get their own leaderboard", async (store) => {
    await finish(store, "monday", 1, { daily: "2030-01-28" });
    await finish(store, "hinted", 9, { marks: ["hint"] });
    await finish(store, "plain", 1);
    await finish(store, "tuesday", 1, { daily: "2030-01-29" });
    await finish(store, "undone", 8, { marks: ["undo"], ranking: { ...RANKING, label: "Points" } });
    await finish(store, "larger", 1, { ranking: { ...RANKING, table: "size 9x5" } });
    await finish(store, "hop", 1, { game: "hop" });
    assert.deepEqual(await playersOnBoards(store), [
      "hop",
      "plain",
      "hinted undone",
      "larger",
      "tuesday",
      "monday",
    ]);
    assert.deepEqual(await playersOnBoards(store, { game: "hop" }), ["hop"]);
    const { id: _, ...board } = (await store.leaderboards({ limit: 0 }))[2];
    assert.deepEqual(plain(board), {
      builtin: true,
      revision: 1,
      game: "walk",
      table: "size 8x5",
      label: "Points",
      assisted: true,
      count: 2,
      mixedOutcomes: false,
      runs: [],
    });
  });

  test("a plugin's revisions and levels are ranked apart, and one can be asked for", async (store) => {
    await finish(store, "Old", 9, { package: "ab" });
    await finish(store, "New", 1, { package: "cd", revision: 2 });
    await finish(store, "Cave", 5, { package: "cd", revision: 2, ttycade: 2, level: "cave" });
    const boards = await store.leaderboards({ limit: 0 });
    const terms = boards.map(({ revision, level, builtin }) => [revision, level, builtin]);
    assert.deepEqual(terms, [[2, undefined, false], [2, "cave", false], [1, undefined, false]]);
    assert.deepEqual(await playersOnBoards(store, { id: boards[1].id }), ["Cave"]);
  });

  test("a built-in game's revisions share their leaderboard and their best", async (store) => {
    await finish(store, "Ada", 9);
    await finish(store, "Ada", 1, { revision: 2 });
    assert.deepEqual((await store.leaderboards()).map(({ count }) => count), [2]);
    assert.deepEqual((await store.bests("walk")).map(({ result }) => result.score), [9]);
  });

  test("a best is a person's, over all days, and apart for marked runs", async (store) => {
    await finish(store, "Ada", 4);
    await finish(store, "Ada", 6, { daily: "2030-01-30" });
    await finish(store, "Ada", 7, { marks: ["seed"] });
    await finish(store, "Ada", 8, { marks: ["bot"] });
    await finish(store, "Ada", 9, { marks: ["takeover"] });
    await finish(store, "Ada", 10, { package: "ab" });
    await play(store, moves(3));
    const scores = async () => (await store.bests("builtin:walk")).map(({ result }) => result.score).sort();
    assert.deepEqual(await scores(), [6, 7]);
    await finish(store, "Ada", 1, { outcome: "won" });
    assert.deepEqual(await scores(), [1, 7]);
  });

  test("the days of the streak are those of dailies that a person finished", async (store) => {
    for (const daily of ["2030-01-28", "2030-01-31", "2030-01-28"]) await finish(store, "Ada", 1, { daily });
    await finish(store, "Ada", 1, { daily: "2030-01-29", marks: ["bot"] });
    await play(store, moves(1), { daily: "2030-01-30" });
    assert.deepEqual(await store.dailyDays(), ["2030-01-31", "2030-01-28"]);
    assert.equal((await store.list({ daily: "2030-01-28" })).length, 2);
  });

  test("saved data comes from the longest line of runs, whenever they ended", async (store) => {
    const leave = (saved, generation, marks) =>
      play(store, [...moves(1), { t: 9, result: { outcome: "won", score: 1, saved } }], {
        ttycade: 2,
        saved: { generation },
        marks,
      });
    assert.equal(await store.lastSaved("builtin:walk"), undefined);
    const later = await leave("later", 1);
    await leave("resumed", 0);
    await leave("challenge", 5, ["seed"]);
    await leave(undefined, 6);
    assert.equal((await store.lastSaved("builtin:walk")).result.saved, "later");
    await store.remove(later);
    assert.equal((await store.lastSaved("builtin:walk")).result.saved, "resumed");
  });

  test("a deleted run is in no answer until it is restored whole", async (store, other) => {
    const id = await finish(store, "Ada", 5, { daily: "2030-01-31" });
    const answers = async () => [
      await other.list(),
      await other.leaderboards(),
      await other.bests("walk"),
      await other.dailyDays(),
    ];
    const [before, recording] = [await answers(), await store.read(id)];
    await assert.rejects(store.restore(id), /no deleted run/);
    await store.remove(id);
    assert.deepEqual(await answers(), [[], [], [], []]);
    for (const use of ["read", "remove", "reopen"]) await assert.rejects(other[use](id), /no run/);
    assert.deepEqual(await other.list({ deleted: true, daily: "2030-01-31" }), before[0]);
    await other.restore(id);
    assert.deepEqual([await answers(), await store.read(id)], [before, recording]);
    assert.equal(await store.count({ deleted: true }), 0);
  });

  test("a run that is being played cannot be deleted", async (store, other) => {
    const writer = store.create(header(), unexpected, moves(1));
    await writer.flush();
    await assert.rejects(other.remove(writer.id), /being played/);
    await writer.close();
    await other.remove(writer.id);
  });
}
