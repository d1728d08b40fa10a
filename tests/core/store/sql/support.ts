import { ManualClock } from "../../../../core/base/time/manual_clock.ts";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { ending, header, moves, testInFolder, unexpected } from "../support.ts";

/** A test that gets an empty store. `time.now` is its date, and `clock` times its commits. */
export function testHostStore(name, body, options = {}) {
  testInFolder(name, async (folder) => {
    const [path, clock, time] = [`${folder}/arcade.sqlite`, new ManualClock(), {
      now: Date.parse("2030-01-31T12:00Z"),
    }];
    const store = await HostStore.open(path, {
      clock,
      now: () => time.now,
      botNames: () => ["steady"],
      ...options,
    });
    await body(store, { path, clock, time }).finally(() => store.close());
  });
}

export async function join(store, name) {
  const { id } = await store.credentials.signIn({ key: `key of ${name}` }, name);
  return { id, runs: store.runsOf(id) };
}

export async function record(runs, entries, changes) {
  const writer = runs.create(header(changes), unexpected, entries);
  await writer.close();
  return writer.id;
}

export function finish(runs, score, changes) {
  return record(runs, [...moves(1), ending(score)], changes);
}

export function tableHeader(...names) {
  return { ttycade: 2, seats: names.map((name) => ({ name })) };
}

export async function namesOnBoards({ runs }) {
  return (await runs.leaderboards()).map(({ runs, count }) =>
    `${count}: ${runs.map((run) => run.player).join(", ")}`
  );
}
