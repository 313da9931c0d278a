// Whether one key is a misspelling of another.

/** True if the keys are at most one edit apart, when letter case, `_` and `-` are ignored. */
export function isTypo(written: string, wanted: string): boolean {
  const [first, second] = [simplify(written), simplify(wanted)];
  if (first === second) return true;
  if (second.length < 4) return false; // Short words are one edit from too many others.
  let start = 0;
  while (first[start] === second[start]) start++;
  const [rest, wantedRest] = [first.slice(start), second.slice(start)];
  const hasExtraLetter = rest.slice(1) === wantedRest;
  const lacksLetter = rest === wantedRest.slice(1);
  const hasWrongLetter = rest.slice(1) === wantedRest.slice(1);
  const hasSwappedLetters = rest.charAt(1) + rest.charAt(0) + rest.slice(2) === wantedRest;
  return hasExtraLetter || lacksLetter || hasWrongLetter || hasSwappedLetters;
}

function simplify(key: string): string {
  return key.toLowerCase().replace(/[_-]/g, "");
}
