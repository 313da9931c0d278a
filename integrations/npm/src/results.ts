// The public types of what `parse` takes and returns.

export interface ParseError {
  /** A JSON Pointer into the data with converted keys. For a missing key, it points to the object that lacks it. */
  pointer: string;
  /** What is wrong and what to do, with keys as the author wrote them. */
  message: string;
}

export type ParseResult<Data> = { ok: true; data: Data } | { ok: false; errors: ParseError[] };

/** Lists of values by field. A field is written as in the files, such as `voice.style`, or as maps within maps. */
export interface ExtraValuesByField {
  readonly [field: string]: readonly unknown[] | ExtraValuesByField;
}

export interface ParseOptions {
  /** More values for the enums, by format id: the `extra-values` table of advisorlint's configuration. */
  extraValues?: Readonly<Record<string, ExtraValuesByField>> | undefined;
}
