// `ttycade plugin check .` runs these tests. `as` moves to the terminal of one seat.
import { assert, assertEqual, assertScreen, play, test } from "ttycade/testing";

const options = { players: "Ada,Bob" };
// Without colour, all of a picture shows in the text of the screen.
const look = { colors: 0 };

test("nobody else can tell which card was bid", () => {
  const low = play({ options, look }).as(0).press("left", "enter");
  const high = play({ options, look }).as(0).press("right", "enter");
  assert(low.screen().join() !== high.screen().join(), "Ada should see her own card");
  assertEqual(low.as(1).screen(), high.as(1).screen());
  assertEqual(low.as("spectator").screen(), high.as("spectator").screen());
});

test("the higher card takes the prize", () => {
  const game = play<{ prize: number }>({ options });
  const { prize } = game.state;
  game.as(0).press("enter").as(1).press("right", "enter");
  assertScreen(game, [`4 against 5: Bob takes ${prize}`]);
  assertEqual(game.status.seats, [{ score: 0, place: 2 }, { score: prize, place: 1 }]);
});

test("each card is played once, and then the game is over", () => {
  const game = play();
  for (let round = 0; round < 7; round++) {
    assertEqual(game.status.outcome, undefined);
    game.press("enter").wait(5000);
  }
  // The middle card each time is no match for the bot.
  assertEqual([game.status.outcome, game.status.score], ["lost", game.status.seats![0].score]);
});
