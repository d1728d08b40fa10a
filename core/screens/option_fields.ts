import { filesOf, optionProblem, type Player } from "../arcade/player.ts";
import { Failure } from "../base/errors.ts";
import { refuseAddress } from "../engine/game/bot_address.ts";
import type { Manifest, OptionSpec } from "../engine/game/manifest.ts";
import { acceptedText, defaultText, optionTexts, type TypedOptions } from "../engine/game/options.ts";
import { clamp } from "../sdk/motion.ts";
import { cycled, type Field } from "../ui/widgets/form.ts";
import { labelOf } from "../ui/widgets/menu_row.ts";
import type { Session } from "./session.ts";

/** What left or right turns an option's text into, if it is of a kind that has neighbours. */
function stepper(manifest: Manifest, spec: OptionSpec, text: string): ((by: 1 | -1) => string) | undefined {
  switch (spec.type) {
    case "flag":
      return (by) => cycled(["yes", "no"], text, by);
    case "choice":
      return (by) => cycled(spec.choices, text, by);
    case "size":
      return (by) => cycled(["standard", "fit"], text, by);
    case "number": {
      const stride = spec.decimal && spec.max - spec.min <= 2 ? 0.1 : 1;
      return (by) =>
        String(
          clamp(Number(((Math.round(Number(text) / stride) + by) * stride).toFixed(1)), spec.min, spec.max),
        );
    }
    case "seats": {
      const duels = [...Object.keys(manifest.bots ?? {}), "Guest"].map((opponent) => `you,${opponent}`);
      const tables = [...spec.min <= 2 && spec.max >= 2 ? duels : [], ...spec.min <= 1 ? ["you"] : []];
      return (by) => cycled([...new Set([defaultText(spec), ...tables])], text, by);
    }
  }
}

/**
 * A field for each option that applies. `set` gets only text that the game accepts, or nothing for a reset.
 * With a `session`, a choice that has pictures opens their grid.
 */
export function optionFields(
  player: Player,
  manifest: Manifest,
  typed: TypedOptions,
  set: (name: string, text: string | undefined) => void,
  session?: Session,
): Field[] {
  function showPictures(session: Session, name: string): void {
    const game = player.arcade.catalog.games.find((game) => game.manifest.id === manifest.id)!;
    const loading = import("./levels/choice_grid.ts");
    session.show(
      loading.then(({ choiceGrid }) => choiceGrid(session, game, name, typed, (text) => set(name, text))),
    );
  }

  const offered = [...optionTexts(manifest, typed)].filter(([name]) =>
    player.files || manifest.options![name].type !== "file"
  );
  return offered.map(([name, value]) => {
    const spec = manifest.options![name];
    const pictured = session && spec.type === "choice" && spec.pictures;
    const step = pictured ? undefined : stepper(manifest, spec, value);
    const typeable = spec.type !== "flag" && spec.type !== "choice";
    const about = spec.description.replace(/\.$/, "");
    return {
      label: labelOf(name),
      description: typeable && spec.type !== "text" ? `${about}. Type ${acceptedText(spec)}.` : `${about}.`,
      value,
      press: pictured ? () => showPictures(session, name) : undefined,
      cycle: step && ((by) => set(name, step(by))),
      enter: !typeable ? undefined : (text) => {
        const problem = optionProblem(manifest, name, text);
        if (problem) return problem.replace(`--${name}`, labelOf(name));
        try {
          if (spec.type === "seats" && !player.files) {
            text.split(",").forEach((seat) => refuseAddress(seat.trim()));
          }
          set(name, spec.type === "file" ? filesOf(player).check(text.trim()) : text.trim());
        } catch (error) {
          if (!(error instanceof Failure)) throw error;
          return error.message;
        }
      },
      reset: () => set(name, undefined),
    };
  });
}
