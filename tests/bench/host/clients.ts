// Many visitors of a host. Each line of input names a method of `CROWD` and its arguments, and gets one line back.
import process from "node:process";
import { createInterface } from "node:readline";
import { type Client, overSsh, overWeb, type Visit } from "./client.ts";

export type Way = "ssh" | "web" | "both";

/** What a crowd saw since it was last asked. */
export interface Seen {
  frames: number;
  /** Those who have had no picture for `SILENCE`. */
  silent: number;
}

const [sshPort, webPort] = Deno.args.map(Number);
const TURN_INTERVAL = 500;
const KEY_INTERVAL = 40;
const AT_ONCE = 10;
const SILENCE = 2000;
const [RIGHT, DOWN, LEFT] = ["\x1b[C", "\x1b[B", "\x1b[D"];
const WINDOW = { width: 80, height: 24 };
const WINDOWS = [WINDOW, { width: 120, height: 36 }, { width: 200, height: 50 }];
/** Without walls, a snake that zigzags does not die. */
const SNAKE = "snake --walls wrap";

const sleep = (time: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, time));
const lastFrames = new Map<Client, number>();
let frames = 0;
let prober: (Client & { answered?: () => void }) | undefined;

/** Settles once a footer has come, which is the end of a first frame. */
async function arrive(way: Way, number: number, visit: Visit, onFrame = (): void => {}): Promise<Client> {
  const ready = Promise.withResolvers<void>();
  let [isReady, client]: [boolean, Client?] = [false];
  const [open, port] = way === "ssh" || (way === "both" && number % 2)
    ? [overSsh, sshPort]
    : [overWeb, webPort];
  client = await open(port, visit, (bytes) => {
    if (!isReady && (isReady = /Quit|Menu/.test(String(bytes)))) ready.resolve();
    if (client) lastFrames.set(client, performance.now());
    frames++;
    onFrame();
  });
  lastFrames.set(client, performance.now());
  await ready.promise;
  return client;
}

async function arriveAll(way: Way, count: number, visitOf: (number: number) => Visit): Promise<Client[]> {
  const clients: Client[] = [];
  for (let first = 0; first < count; first += AT_ONCE) {
    const numbers = Array.from({ length: Math.min(AT_ONCE, count - first) }, (_, at) => first + at);
    clients.push(...await Promise.all(numbers.map((number) => arrive(way, number, visitOf(number)))));
  }
  return clients;
}

const CROWD = {
  /** All start once all are there, spread over a turn's time. */
  async playSnake(way: Way, count: number): Promise<void> {
    const clients = await arriveAll(way, count, (at) => ({ name: `player${at}`, command: SNAKE, ...WINDOW }));
    await Promise.all(clients.map(async (client, at) => {
      await sleep(at * TURN_INTERVAL / count);
      client.type(" ");
      let turns = 0;
      setInterval(() => client.type(turns++ % 2 ? RIGHT : DOWN), TURN_INTERVAL);
    }));
  },

  async watch(count: number): Promise<void> {
    let listing = "";
    const lister = await overSsh(
      sshPort,
      { name: "lister", command: "tables --json", ...WINDOW },
      (bytes) => listing += bytes,
    );
    while (!listing.includes("spectators")) await sleep(10);
    lister.close();
    const command = `watch ${/"code": ?"(\w+)"/.exec(listing)![1]}`;
    // The page has full colour, and another look would be another picture.
    const env = { COLORTERM: "truecolor" };
    await arriveAll(
      "both",
      count,
      (at) => ({ name: `fan${at}`, command, env, ...WINDOWS[at % WINDOWS.length] }),
    );
  },

  async sitIdle(count: number): Promise<void> {
    const games = ["peg-solitaire", "mines"];
    await arriveAll("both", count, (at) => ({ name: `idler${at}`, command: games[at >> 1 & 1], ...WINDOW }));
  },

  /** The milliseconds from each key to its picture. A snake's turn shows only with its next step, so it moves a cursor. */
  async timeKeys(time: number): Promise<number[]> {
    prober ??= await arrive(
      "ssh",
      0,
      { name: "probe", command: "mines", ...WINDOW },
      () => prober?.answered?.(),
    );
    await sleep(1000);
    const answers = [];
    for (const end = performance.now() + time; performance.now() < end; await sleep(KEY_INTERVAL)) {
      const start = performance.now();
      prober.type(answers.length % 2 ? LEFT : RIGHT);
      await new Promise<void>((resolve) => prober!.answered = resolve);
      answers.push(performance.now() - start);
    }
    return answers;
  },

  seen(): Seen {
    const silent = [...lastFrames.values()].filter((time) => performance.now() - time > SILENCE).length;
    const seen = { frames, silent };
    frames = 0;
    return seen;
  },

  leave(): void {
    for (const client of lastFrames.keys()) client.close();
    lastFrames.clear();
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [method, ...args] = JSON.parse(line);
  console.log(JSON.stringify(await Reflect.apply(CROWD[method as keyof typeof CROWD], CROWD, args) ?? null));
}
Deno.exit();
