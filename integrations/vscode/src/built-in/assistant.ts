// What is asked of the completion and hover of one syntax.

import type { CompletionList, Hover, Position } from "vscode-languageclient";

/** An assistant serves one format. `text` has LF line ends. */
export interface Assistant {
  complete(text: string, position: Position): Promise<CompletionList | null>;
  hover(text: string, position: Position): Promise<Hover | null>;
}
