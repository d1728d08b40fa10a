// A synced commit stops the thread, so the writes of many runs share one. This decides which, and when.
import { setImmediate, setTimeout } from "node:timers/promises";
import { COUNTERS } from "../../../base/counters.ts";
import { messageOf } from "../../../base/errors.ts";
import { Alarm, type Clock } from "../../../base/time/clock.ts";
import { isOutage } from "../database.ts";

/** Milliseconds that a write may wait for others, and that a failed one waits to be tried again. */
export const COMMIT_DELAY = 500;
/** So many runs take a few milliseconds. Timers and input get their turn before the next group. */
export const GROUP_SIZE = 64;
/** On a busy host the turns are long, so small groups would fall ever further behind. */
const CATCH_UP = { lateness: 100, size: 512 };
/** A write can also break a constraint by losing a race with another node, and then works the next time. */
const TRIES_ALONE = 3;
/** Milliseconds without an answer after which the database counts as stuck. A time-out takes far longer. */
export const LONGEST_SILENCE = 2000;

export interface GroupMember {
  readonly id: string;
  /** Is told that an outage kept its write from being committed. It stays in the queue. */
  noteOutage(): void;
  /** Drops a write that will never work. Gives whether it has another left to make. */
  giveUp(): boolean;
}

/** Commits all of a group or none. It calls `onAnswer` as it gets on, since a large group may take long. */
type Write<Member> = (group: Member[], onAnswer: () => void) => Promise<void>;

export class GroupCommit<Member extends GroupMember> {
  /** The last commit met an outage. */
  failing = false;
  readonly #write: Write<Member>;
  readonly #onProblem?: (problem: string) => void;
  readonly #clock: Clock;
  readonly #alarm: Alarm;
  /** Those that may wait, in the order in which they came, with the time by which each is due. */
  readonly #queued = new Map<Member, number>();
  /** Those that someone waits for. They go first. */
  readonly #urgent = new Map<Member, PromiseWithResolvers<void>>();
  #committing?: Promise<void>;
  /** When the commit under way began, or last got an answer. */
  #waitingSince?: number;
  #closed = false;

  /** `onProblem` is told when an outage begins, and of each member given up. */
  constructor(
    write: Write<Member>,
    clock: Clock,
    onProblem?: (problem: string) => void,
  ) {
    this.#write = write;
    this.#onProblem = onProblem;
    this.#clock = clock;
    this.#alarm = new Alarm(clock, () => this.#start());
  }

  /** The commit under way has had no answer for too long, though it has not failed yet. */
  get silent(): boolean {
    return this.#waitingSince !== undefined && this.#clock.now() - this.#waitingSince > LONGEST_SILENCE;
  }

  soon(member: Member): void {
    if (this.#queued.has(member)) return;
    this.#queued.set(member, this.#clock.now() + COMMIT_DELAY);
    if (this.#queued.size === 1) this.#setAlarm();
  }

  /** Settles once the member's write is committed or has failed. */
  now(member: Member): Promise<void> {
    if (!this.#urgent.has(member)) this.#urgent.set(member, Promise.withResolvers());
    const { promise } = this.#urgent.get(member)!;
    this.#start();
    return promise;
  }

  /** Tries once more to commit all that waits. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#alarm.set(undefined);
    await this.#committing;
    await Promise.all([...this.#queued.keys()].map((member) => this.now(member)));
  }

  #setAlarm(): void {
    this.#alarm.set(this.#closed ? undefined : this.#queued.values().next().value);
  }

  /** Whatever else is flushed before `pause` ends joins the group. */
  #start(pause: () => Promise<void> = setImmediate): void {
    this.#committing ??= pause().then(() => this.#commitGroup()).finally(() => {
      this.#committing = undefined;
      // Deno seldom reads its sockets between immediates, so it takes a timer to let input in between groups.
      if (this.#urgent.size > 0) this.#start(() => setTimeout(0));
      else this.#setAlarm();
    });
  }

  async #commitGroup(): Promise<void> {
    const waiting = [...this.#urgent].slice(0, GROUP_SIZE);
    const group = new Set(waiting.map(([member]) => member));
    const lateness = this.#clock.now() - (this.#queued.values().next().value ?? Infinity);
    const size = lateness > CATCH_UP.lateness ? CATCH_UP.size : GROUP_SIZE;
    for (const member of lateness >= 0 ? this.#queued.keys() : []) if (group.size < size) group.add(member);
    for (const member of group) {
      this.#queued.delete(member);
      this.#urgent.delete(member);
    }
    if (group.size > 0) await this.#commitApart([...group]);
    for (const [, { resolve }] of waiting) resolve();
  }

  /** Halves a group that the database refuses until it has found the members to blame, so that they fail alone. */
  async #commitApart(group: Member[]): Promise<void> {
    const parts = [{ members: group, tries: 1 }];
    for (let part; (part = parts.pop());) {
      const { members, tries } = part;
      try {
        await this.#commit(members);
      } catch (error) {
        COUNTERS.failedCommits++;
        if (isOutage(error)) return this.#retryLater([part, ...parts].flatMap((each) => each.members), error);
        if (members.length > 1) {
          const half = members.length >> 1;
          parts.push({ members: members.slice(half), tries }, { members: members.slice(0, half), tries });
        } else if (tries < TRIES_ALONE) parts.push({ members, tries: tries + 1 });
        else {
          this.#onProblem?.(`Run ${members[0].id} cannot be saved. ${messageOf(error)}`);
          if (members[0].giveUp()) parts.push({ members, tries: 1 });
        }
      }
    }
    this.failing = false;
  }

  async #commit(members: Member[]): Promise<void> {
    const began = this.#waitingSince = this.#clock.now();
    try {
      await this.#write(members, () => this.#waitingSince = this.#clock.now());
    } finally {
      this.#waitingSince = undefined;
    }
    COUNTERS.commits++;
    COUNTERS.runWrites += members.length;
    COUNTERS.commitSeconds += (this.#clock.now() - began) / 1000;
  }

  #retryLater(members: Member[], error: unknown): void {
    if (!this.failing) this.#onProblem?.(`Runs are not being saved. ${messageOf(error)}`);
    this.failing = true;
    for (const member of members) {
      this.soon(member);
      member.noteOutage();
    }
  }
}
