// A game's help: its rules, its keys and its credits.
import type { Manifest } from "../engine/game/manifest.ts";
import type { Keymap } from "../engine/match/keymap.ts";
import { BLANK, Dialog, type Row } from "../ui/widgets/dialog.ts";
import { actionGroups, keyRows } from "./key_help.ts";
import type { Session } from "./session.ts";

/** The rules, in paragraphs. */
export function rulesOf({ help, description }: Manifest): string[] {
  return help ?? [description];
}

/** Who made a game and on what terms, as lines. There are none if its manifest does not say. */
export function creditLines({ author, license, homepage }: Manifest): string[] {
  const terms = [author && `By ${author}`, license && `Licence: ${license}`].filter(Boolean).join(". ");
  return [terms, homepage ?? ""].filter(Boolean);
}

/** `people` names those who share the keyboard, whose keys are then listed person by person. */
export function helpDialog(
  session: Session,
  manifest: Manifest,
  keymap: Keymap,
  people: string[] = [],
): Dialog {
  const { ascii } = session.look;
  const shared = keymap.people > 1 ? actionGroups(manifest, keymap, ascii) : [];
  const personal = shared.length === 0 ? [] : people.map((label, person) => ({
    label,
    keys: shared.filter(({ keys }) => keys[person]).map(({ label, keys }) => `${keys[person]} ${label}`),
  }));
  const keys = [
    ...personal,
    ...keyRows(manifest, keymap, ascii).slice(personal.length > 0 ? shared.length : 0),
  ]
    .map(({ label, keys }): Row => ({ text: label, value: keys.join("  "), style: { fg: "accent" } }));
  const rules = rulesOf(manifest).flatMap((text) => [BLANK, { text }]).slice(1);
  // Where it must scroll, the keys are what a player has most likely come for.
  const rows = session.size.height < 20 ? [...keys, BLANK, ...rules] : [...rules, BLANK, ...keys];
  const credits = creditLines(manifest).map((text): Row => ({ text, style: { fg: "muted" } }));
  if (credits.length > 0) rows.push(BLANK, ...credits);
  return new Dialog(session, { title: manifest.name, rows, width: 72 });
}
