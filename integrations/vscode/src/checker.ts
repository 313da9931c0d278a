// Chooses what checks the files: the server if it runs, and otherwise the extension itself. Never both do.

import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import { offerAssistance } from "./built-in/assistance";
import { showFindings } from "./built-in/findings";
import { configuredPath, findExecutable } from "./executable";
import { Server } from "./server";
import type { Mode, Status } from "./status";

export class Checker {
  #server: Server | undefined;
  #builtIn: vscode.Disposable | undefined;
  #lastRestart: Promise<void> | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly output: vscode.OutputChannel,
    private readonly status: Status,
  ) {}

  get hasBegun(): boolean {
    return this.#lastRestart !== undefined;
  }

  /** Restarts take turns, so that two servers never run at once. */
  restart(): Promise<void> {
    this.#lastRestart = this.stop()
      .then(() => this.#start())
      .catch((error) => this.output.appendLine(String(error)));
    return this.#lastRestart;
  }

  async runningServer(): Promise<Server | undefined> {
    await (this.#lastRestart ?? this.restart());
    return this.#server?.isRunning() ? this.#server : undefined;
  }

  async stop(): Promise<void> {
    await this.#lastRestart;
    const server = this.#server;
    this.#server = undefined;
    await server?.end();
    this.#stopBuiltIn();
  }

  async #start(): Promise<void> {
    const executable = findExecutable();
    if (!executable) {
      this.output.appendLine("The advisorlint program was not found, so the extension checks the schemas itself.");
      this.#enter(configuredPath() ? "wrong-setting" : "not-found");
      return;
    }
    this.output.appendLine(`Starting ${executable}`);
    this.#enter("starting");
    const server = new Server(executable, this.output);
    if (!(await server.launch())) {
      this.#enter("does-not-start");
      return;
    }
    this.#server = server;
    this.#enter("server");
    server.onDidChangeState(({ newState }) => {
      if (this.#server === server) {
        this.#enter(newState === State.Running ? "server" : "stopped");
      }
    });
  }

  #enter(mode: Mode): void {
    if (mode === "server" || mode === "starting") {
      this.#stopBuiltIn();
    } else {
      this.#builtIn ??= vscode.Disposable.from(showFindings(this.output), offerAssistance(this.context));
    }
    this.status.set(mode);
  }

  #stopBuiltIn(): void {
    this.#builtIn?.dispose();
    this.#builtIn = undefined;
  }
}
