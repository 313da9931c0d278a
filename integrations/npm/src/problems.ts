// What is wrong, and where.

/** The keys and list indexes that lead to a value in the converted data. */
export type DataPath = readonly string[];

export interface Problem {
  /** Where to look. */
  path: DataPath;
  /** The value that is wrong or missing. Only one problem is reported for each. */
  subject: DataPath;
  message: string;
  /** Whether the mistake is in the key at `path`, and not in its value. */
  marksKey?: boolean;
  /** Unknown keys that the message accounts for, so that they need no warning of their own. */
  covers?: readonly DataPath[];
}

export function toPointer(path: DataPath): string {
  return path.map((segment) => `/${segment.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function fromPointer(pointer: string): DataPath {
  const segments = pointer.split("/").slice(1);
  return segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function isWithin(path: DataPath, outer: DataPath): boolean {
  return outer.every((segment, depth) => path[depth] === segment);
}
