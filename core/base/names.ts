// People's names.
import { cleanText } from "../sdk/text.ts";

export function cleanName(text: string): string {
  return cleanText(text);
}
