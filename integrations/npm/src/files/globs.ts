// The globs of the manifests. They match the last segments of a path, which has `/` between its segments.

const WILDCARDS: Record<string, string> = { "**/": "(?:[^/]+/)*", "**": ".*", "*": "[^/]*", "?": "[^/]" };

export function matchesAny(path: string, globs: readonly string[], { anyCase = false } = {}): boolean {
  return globs.some((glob) => new RegExp(`(?:^|/)${toPattern(glob)}$`, anyCase ? "is" : "s").test(path));
}

/** The folders from which a glob leads to a path. Each ends in `/`, or is empty. */
export function rootsOf(path: string, glob: string): string[] {
  const pattern = new RegExp(`^${toPattern(glob)}$`, "s");
  const segmentStarts = [0, ...Array.from(path.matchAll(/\//g), (slash) => slash.index + 1)];
  return segmentStarts.filter((start) => pattern.test(path.slice(start))).map((start) => path.slice(0, start));
}

function toPattern(glob: string): string {
  return glob.replace(/\*\*\/?|\W/g, (token) => WILDCARDS[token] ?? `\\${token}`);
}
