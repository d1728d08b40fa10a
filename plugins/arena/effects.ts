/** How long a round's last step stays in sight, in milliseconds. */
export const ENDING_TIME = 1500;

/** The only event is the end of the match. Its results wait, so that the last crash is seen. */
export function react(): number {
  return ENDING_TIME;
}
