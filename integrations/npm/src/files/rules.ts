// The types of formats.json, which `make generate` writes from the manifests.

export type Severity = "error" | "warning";

/** A manifest's `[[detect]]` table. All of its keys must be true. */
export interface Condition {
  path?: string;
  "root-has"?: string[];
  beside?: string[];
  frontmatter?: "anywhere";
  "top-keys"?: string[];
  key?: string;
  field?: string;
  like?: string;
  equals?: string;
  entries?: { keys: string[]; values?: string[] }[];
  sections?: string[];
  /** The condition is also true if it is of another file in the folder. Only the file itself is looked at here. */
  "any-in-folder"?: true;
}

/** How a format reports one kind of mistake. */
export interface Reporting {
  rule: string;
  severity: Severity;
  /** What the mistake leads to. It follows the message. */
  effect?: string;
}

/** Required top-level keys that a file does without, if a field of another file holds its path. */
export interface Waiver {
  keys: string[];
  /** From the folder of the file that is checked. */
  file: string;
  field: string;
  /** A key that must be in the same map as the path. */
  beside?: string;
}

export interface FileRules {
  /** One of these must be true, unless there is none. */
  detect: Condition[];
  /** Globs for the files that advisorlint may report as being in the wrong place. */
  misplacedFiles: string[];
  frontmatterList: boolean;
  line?: { shape: string; mayBeEmpty: string[] };
  waivers: Waiver[];
  keyCase: Reporting;
  unknownKey: Reporting;
  /** For typos in the inner maps that allow other keys. */
  misspeltKeys?: Reporting;
  unportableYaml: Reporting;
  unindentedYaml: Reporting;
  /** Top-level keys that count as a typo of another, if the pattern is found in their value. */
  keyAliases: { key: string; means: string; pattern: string }[];
}
