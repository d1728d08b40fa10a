/** A command that a message suggests: in quotes, or after a colon at the end of a line. */
const HINT = /(?<=["`])ttycade(?: ([^"`]*))?(?=["`])|(?<=: )ttycade (.*)$/gm;

/** Messages are written for the local command line. This puts in the commands that a remote player would type. */
export function respell(text: string, spell: (command: string) => string, guest: boolean): string {
  const promised = guest
    ? text.replace(
      /^(Saved|Your seat is kept.*)\. To go on: .*/m,
      "A guest cannot come back to it: make an SSH key, with ssh-keygen.",
    )
    : text;
  return promised.replace(HINT, (_, quoted, last) => spell((quoted ?? last ?? "").replace(/\s+/g, " ")));
}
