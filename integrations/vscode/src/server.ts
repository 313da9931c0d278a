// Running `advisorlint lsp`.

import * as vscode from "vscode";
import {
  CloseAction,
  CompletionRequest,
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
} from "vscode-languageclient/node";
import { workingFolder } from "./executable";
import { suggestInFrontmatter } from "./suggest-in-frontmatter";

const START_MILLISECONDS = 30_000;

export class Server extends LanguageClient {
  /** Until then, a failure is only logged, and the caller explains it. */
  #hasStarted = false;
  #suggestions: vscode.Disposable | undefined;

  constructor(
    readonly executable: string,
    outputChannel: vscode.OutputChannel,
  ) {
    super(
      "advisorlint",
      { command: executable, args: ["lsp"], options: { cwd: workingFolder() } },
      {
        // Language ids do not tell: SKILL.md is "skill", and a user's own format may have any extension.
        documentSelector: [{ scheme: "file", pattern: "**/*" }],
        initializationOptions: () => ({ schemaOnly: isSchemaOnly() }),
        initializationFailedHandler: () => false,
        synchronize: { configurationSection: "advisorlint" },
        outputChannel,
      },
    );
  }

  /** Returns whether it has started. */
  async launch(): Promise<boolean> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise((resolve) => (timer = setTimeout(resolve, START_MILLISECONDS)));
    // `start` may reject, resolve or never end when the program fails. The client logs the cause.
    await Promise.race([this.start().catch(() => undefined), timeout]);
    clearTimeout(timer);
    this.#hasStarted = this.isRunning();
    if (this.#hasStarted) {
      this.#suggestions = suggestInFrontmatter((document, position) => this.#completions(document, position));
    } else {
      this.error("The program has ended, or has not answered.");
      await this.end();
    }
    return this.#hasStarted;
  }

  async end(): Promise<void> {
    this.#suggestions?.dispose();
    await this.dispose();
  }

  /** A server that has crashed or hangs cannot be stopped politely. The client then ends it. */
  override stop(timeout?: number): Promise<void> {
    return super.stop(timeout).catch(() => undefined);
  }

  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, this.#hasStarted && showNotification);
  }

  /** A server that crashes is started again, but not one that has never started. */
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...details) => (this.#hasStarted ? usual.error(...details) : { action: ErrorAction.Continue }),
      closed: () => (this.#hasStarted ? usual.closed() : { action: CloseAction.DoNotRestart }),
    };
  }

  async #completions(document: vscode.TextDocument, position: vscode.Position) {
    if (!this.isRunning()) {
      return [];
    }
    const params = this.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const items = await this.sendRequest(CompletionRequest.type, params).catch(() => null);
    return Array.isArray(items) ? items : [];
  }
}

export function isSchemaOnly(): boolean {
  return vscode.workspace.getConfiguration("advisorlint").get("schemaOnly", false);
}
