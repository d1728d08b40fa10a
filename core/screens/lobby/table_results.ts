import type { Place } from "../../arcade/lobby.ts";
import type { Screen } from "../../ui/screen.ts";
import { BLANK, type Choice, Dialog, type DialogSpec, type Row } from "../../ui/widgets/dialog.ts";
import type { PlayContext } from "../play/context.ts";
import { abandonedText, ratingText, rematchText, unratedText } from "./wording.ts";

// The border, the menu and the footer, and the rows about a rematch.
const OTHER_ROWS = 10;

function tableRows(place: Place, roomy: boolean): Row[] {
  const { table: { people, finished, summary }, seat } = place;
  if (summary.solo || !finished) return [];
  const ratings = people.flatMap(({ name, rating }, index): Row[] =>
    // A small window has room for the player's own only.
    !rating || (index !== seat && !roomy) ? [] : [{
      text: index === seat ? "Your rating" : name,
      value: ratingText(rating),
      style: { fg: rating.after < rating.before ? "bad" : "good", bold: index === seat },
    }]
  );
  const unrated = roomy && ratings.length === 0 && seat !== undefined;
  const [abandoned, rematch] = [abandonedText(people), rematchText(place)];
  return [
    ...roomy && (unrated || ratings.length > 0) ? [BLANK] : [],
    ...unrated
      ? [{ text: unratedText(place.table), center: true, style: { fg: "muted" } } as const]
      : ratings,
    ...abandoned ? [{ text: abandoned, center: true, style: { fg: "warn" } } as const] : [],
    ...rematch ? [{ text: rematch, center: true, style: { fg: "accent" } } as const] : [],
  ];
}

/** The usual results with ratings and a rematch, which follow the table while they are open. */
export function tableResults(
  { session, match, controls }: PlayContext,
  place: Place,
  usual: DialogSpec,
): Screen {
  const rematch: Choice = {
    label: "Rematch",
    keys: controls.keymap.commandKeys("restart"),
    stays: true,
    pick: () => place.askForRematch(),
  };
  const dialog: Screen = new Dialog(session, {
    ...usual,
    width: Math.max(usual.width ?? 0, 36),
    get rows(): Row[] {
      const { rows = [] } = usual;
      const roomy = rows.length + place.table.people.length + OTHER_ROWS <= session.size.height;
      // Where the rows may have to scroll, the news comes first.
      return roomy ? [...rows, ...tableRows(place, true)] : [...tableRows(place, false), ...rows];
    },
    choices: [...place.seat === undefined ? [] : [rematch], ...usual.choices!],
    escape: { label: usual.escape!.label, pick: () => session.close(dialog) },
  });
  // The table may have moved on while the results were loading.
  dialog.update = () => place.table.match === match && !place.ended ? undefined : session.close(dialog);
  return dialog;
}
