/** TTYCADE_SOAK=1 asks for the tests that take too long for every day. .ci/run sets it in a second pass. */
export const SOAK = Deno.env.get("TTYCADE_SOAK") === "1";

/** Declares a test that exists only then. */
export function soakTest(...definition) {
  if (SOAK) Deno.test(...definition);
}
