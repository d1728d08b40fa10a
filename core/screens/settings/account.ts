import type { PlayerAccount } from "../../arcade/player.ts";
import { BLANK, Dialog } from "../../ui/widgets/dialog.ts";
import type { Field } from "../../ui/widgets/form.ts";
import type { Session } from "../session.ts";

function codeDialog(session: Session, code: string, minutes: number): Dialog {
  return new Dialog(session, {
    title: "Your link code",
    width: 48,
    rows: [
      { text: code, center: true, style: { fg: "accent", bold: true } },
      BLANK,
      { text: `On the other device, open Settings and choose "Use a link code".` },
      BLANK,
      {
        text: `It works once, within ${minutes} minutes. Whoever has it gets your account.`,
        style: { fg: "muted" },
      },
    ],
  });
}

/** The settings that bring several keys and browsers into one account. */
export function accountFields(session: Session, account: PlayerAccount): Field[] {
  return account.guest ? [] : [{
    label: "Make a link code",
    description: "Lets another key or browser into this account.",
    press: () =>
      session.show(account.newLinkCode().then(({ code, minutes }) => codeDialog(session, code, minutes))),
  }, {
    label: "Use a link code",
    description: "Type a code from your other key or browser, to join its account and bring your runs along.",
    enter: (code) =>
      code.trim() === "" ? undefined : session.await(account.link(code), (name) => {
        // All that this session holds is the old account's.
        session.farewell = [`Linked. Connect again to play as ${name}.`];
        session.end({ code: 0 });
      }),
  }];
}
