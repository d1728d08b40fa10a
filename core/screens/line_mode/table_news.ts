import type { Lobby, Person, Place } from "../../arcade/lobby.ts";
import { listOf } from "../../base/suggest.ts";
import { invitationRows, rematchText, secondsLeft, waitingText } from "../lobby/wording.ts";

/** What a table's screens show, as sentences for line mode: each is given once, when it becomes true. */
export class TableNews {
  readonly #lobby: Lobby;
  readonly #place: Place;
  readonly #now: () => number;
  /** The sentences that are true, by a key that stays the same while they count down. */
  #known = new Map<string, string>();
  #missing = new Set<Person>();

  constructor(lobby: Lobby, place: Place, now: () => number) {
    this.#lobby = lobby;
    this.#place = place;
    this.#now = now;
  }

  get waitingHelp(): string {
    const { isOpener, table } = this.#place;
    return isOpener && table.hasBot
      ? "Type bots to fill it with bots, or quit to leave."
      : "Type quit to leave.";
  }

  take(): string[] {
    if (this.#place.ended !== undefined) return [];
    const { people, match } = this.#place.table;
    const missing = new Set(people.filter(({ present, standIn }) => !present || standIn));
    const back = people.filter((person) =>
      this.#missing.has(person) && !missing.has(person) && !match?.run.over
    );
    const before = this.#known;
    this.#missing = missing;
    this.#known = new Map(this.#facts.map((fact) => typeof fact === "string" ? [fact, fact] : fact));
    return [
      ...back.map(({ name }) => `${name} is back.`),
      ...[...this.#known].filter(([key]) => !before.has(key)).map(([, text]) => text),
    ];
  }

  get #facts(): (string | [key: string, text: string])[] {
    const { table, seat } = this.#place;
    const { summary, match, people, problem, finished } = table;
    const { gameName, code } = summary;
    if (!match) {
      return [
        `${gameName}: ${summary.private ? "private table" : "table"} ${code}`,
        ...invitationRows(this.#lobby, code).map(([label, way]) => `${label}: ${way}`),
        `Here: ${listOf(summary.people, "and")}. ${waitingText(summary)}.`,
        this.waitingHelp,
      ];
    }
    const { run } = match;
    const realTime = match.inRealTime;
    const names = listOf(run.seats.map(({ name }) => name), "and");
    return [
      [
        run.header.date,
        `${seat === undefined ? "Watching" : "Playing"} ${gameName} at table ${code}: ${names}.`,
      ],
      ...realTime ? ["It runs in real time. Press Enter to hear the position."] : [],
      ...problem ? [problem] : [],
      ...finished
        ? [rematchText(this.#place) ?? []].flat()
        : people.flatMap((person, index) => this.#factsOf(person, index === seat, realTime)),
    ];
  }

  #factsOf(
    { name, present, standIn, deadline }: Person,
    own: boolean,
    realTime: boolean,
  ): (string | [string, string])[] {
    if (standIn) return [own ? "A bot plays for you. Press Enter to take over." : `A bot plays for ${name}.`];
    const limit = deadline === undefined ? "" : `${secondsLeft(deadline, this.#now())} seconds`;
    if (!present) {
      return [[
        `${name} ${limit !== ""}`,
        `${name} is away.${limit && ` A bot plays for them in ${limit}.`}`,
      ]];
    }
    // Once is enough: it is the same for every turn.
    const timed = own && !realTime && (limit !== "" || this.#known.has("limit"));
    return timed ? [["limit", `You have ${limit} for a turn; then a bot makes the move.`]] : [];
  }
}
