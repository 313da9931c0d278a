// What stands at the cursor in TOML that may not parse.

const TOKEN = /"""[^]*?(?:"{3,5}|$)|'''[^]*?(?:'{3,5}|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*|[\w-]+|[^ \t]/g;
const WORD = /^["'\w-]/;

export interface Cursor {
  role: "key" | "table" | "value";
  /** The keys that lead to the word, without list indexes. */
  parents: string[];
  /** The word, with any quotes. It is empty if there is none yet. */
  start: number;
  end: number;
}

interface Bracket {
  parents: string[];
  isList: boolean;
}

/** Undefined in a comment, in a text of several lines, and where nothing can stand. */
export function cursorAt(text: string, offset: number): Cursor | undefined {
  const state = new State();
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    const end = start + token.length;
    if (/^(?:#|"""|''')/.test(token) && start < offset && offset <= end) {
      return undefined;
    }
    if (WORD.test(token) && start <= offset && offset <= end) {
      // A quote that is not closed yet takes in the rest of the line, which is no part of this word.
      const isUnclosed = /^["']/.test(token) && (token.length === 1 || !token.endsWith(token[0]));
      return state.cursor(start, isUnclosed ? offset : end);
    }
    if (start >= offset) {
      break;
    }
    state.read(token);
  }
  return state.cursor(offset, offset);
}

class State {
  /** Undefined after a header or a value. */
  #role: Cursor["role"] | undefined = "key";
  #table: string[] = [];
  #keys: string[] = [];
  readonly #brackets: Bracket[] = [];

  cursor(start: number, end: number): Cursor | undefined {
    return this.#role && { role: this.#role, parents: this.#parents(), start, end };
  }

  read(token: string): void {
    const innermost = this.#brackets.at(-1);
    if (token === "\n" && !innermost) {
      this.#expect("key");
    } else if (token === "[" && !innermost && this.#role !== "value") {
      this.#expect("table");
    } else if (token === "]" && this.#role === "table") {
      this.#table = this.#keys;
      this.#expect(undefined);
    } else if (token === "[" || token === "{") {
      this.#brackets.push({ parents: this.#parents(), isList: token === "[" });
      this.#expect(token === "[" ? "value" : "key");
    } else if (token === "]" || token === "}") {
      this.#brackets.pop();
      this.#expect(undefined);
    } else if (token === "," && innermost) {
      this.#expect(innermost.isList ? "value" : "key");
    } else if (token === "=") {
      this.#role = "value";
    } else if (WORD.test(token) && this.#role === "value") {
      this.#role = undefined;
    } else if (WORD.test(token)) {
      this.#keys.push(unquoted(token));
    }
  }

  #expect(role: Cursor["role"] | undefined): void {
    this.#role = role;
    this.#keys = [];
  }

  #parents(): string[] {
    const outer = this.#role === "table" ? [] : (this.#brackets.at(-1)?.parents ?? this.#table);
    return [...outer, ...this.#keys];
  }
}

export function unquoted(word: string): string {
  return word.replace(/^["']|["']$/g, "");
}
