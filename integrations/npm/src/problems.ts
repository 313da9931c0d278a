// What is wrong, and where.

/** The keys and list indexes that lead to a value in the converted data. */
export type DataPath = readonly string[];

export interface Problem {
  /** Where to look. */
  path: DataPath;
  /** The value that is wrong or missing. Only one problem is reported for each. */
  subject: DataPath;
  message: string;
}

export function toPointer(path: DataPath): string {
  return path.map((segment) => `/${segment.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function fromPointer(pointer: string): DataPath {
  const segments = pointer.split("/").slice(1);
  return segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}
