// Finding the known name that a misspelt one was meant to be. The thresholds are those of `advisorlint check`.

/** The name that `word` is a typo of. Letter case and separators never count as a difference. */
export function correctTypo(word: string, names: readonly string[]): string | undefined {
  const { length } = normalise(word);
  if (length < 3) return closest(word, names, 0);
  return closest(word, names, length < 9 ? 1 : 2);
}

/** The name that is worth a "did you mean". The match may be too loose to call `word` a typo. */
export function nearest(word: string, names: readonly string[]): string | undefined {
  const limit = Math.min(3, Math.floor(normalise(word).length / 3));
  return correctTypo(word, names) ?? onlyExpansion(word, names) ?? closest(word, names, limit);
}

function normalise(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

function onlyExpansion(word: string, names: readonly string[]): string | undefined {
  const short = normalise(word);
  if (short.length < 3) return undefined;
  const isExpansion = (name: string) => (short.length === 3 ? name.startsWith(short) : name.includes(short));
  const expansions = names.filter((name) => isExpansion(normalise(name)));
  return expansions.length === 1 ? expansions[0] : undefined;
}

/** On a tie, the first in the alphabet. */
function closest(word: string, names: readonly string[], limit: number): string | undefined {
  const written = normalise(word);
  let best: { name: string; known: string; distance: number } | undefined;
  for (const name of names) {
    const known = normalise(name);
    if (Math.abs(known.length - written.length) > limit) continue;
    const distance = editDistance(written, known);
    const isBetter = !best || distance < best.distance || (distance === best.distance && known < best.known);
    if (distance <= limit && isBetter) best = { name, known, distance };
  }
  return best?.name;
}

/** The number of letters to add, remove, change or swap with a neighbour. */
function editDistance(first: string, second: string): number {
  const rows = [Array.from({ length: second.length + 1 }, (_, column) => column)];
  const at = (row: number, column: number) => rows[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let row = 1; row <= first.length; row++) {
    const distances = [row];
    rows.push(distances);
    for (let column = 1; column <= second.length; column++) {
      const change = first[row - 1] === second[column - 1] ? 0 : 1;
      const costs = [at(row - 1, column) + 1, at(row, column - 1) + 1, at(row - 1, column - 1) + change];
      const isSwapped = first[row - 1] === second[column - 2] && first[row - 2] === second[column - 1];
      if (isSwapped) costs.push(at(row - 2, column - 2) + 1);
      distances.push(Math.min(...costs));
    }
  }
  return at(first.length, second.length);
}
