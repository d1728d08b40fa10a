// The letters of other scripts' standard keyboards, in the order of the same keys on a US one.
const US = "qwertyuiopasdfghjklzxcvbnm";
const LAYOUTS = [
  "йцукенгшщзфывапролдячсмить", // Russian
  "йцукенгшщзфівапролдячсмить", // Ukrainian
  " ςερτυθιοπασδφγηξκλζχψωβνμ", // Greek
  "  קראטוןםפשדגכעיחלךזסבהנמצ", // Hebrew
  "ضصثقفغعهخحشسيبلاتنمئءؤر ىة", // Arabic
  "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", // Korean
];

/** The Latin letter on the key that types this lowercase letter of another script. */
export function latinLetter(letter: string): string | undefined {
  if (letter < "\u0370") return undefined;
  for (const layout of LAYOUTS) {
    const place = layout.indexOf(letter);
    if (place >= 0) return US[place];
  }
  return undefined;
}
