// VS Code in a browser, driven as a user would drive it.

import { chromium } from "playwright-core";

const PATIENCE = 90_000;
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Runs in the page. A notification may be gone again by the end of a scenario. */
function watchNotifications() {
  new MutationObserver(() => {
    for (const item of document.querySelectorAll(".notification-list-item")) {
      const text = item.querySelector(".notification-list-item-message")?.textContent;
      if (text && item.querySelector(".codicon-error, .codicon-warning")) {
        window.reportNotification(text);
      }
    }
  }).observe(document, { childList: true, subtree: true });
}

export class Workbench {
  static async open({ chromiumPath, url, password, folder }) {
    const browser = await chromium.launch({ executablePath: chromiumPath, args: CHROMIUM_FLAGS });
    const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
    page.setDefaultTimeout(PATIENCE);
    const notifications = new Set();
    await page.exposeFunction("reportNotification", (text) => notifications.add(text));
    await page.addInitScript(watchNotifications);
    await page.request.post(`${url}/login`, { form: { password }, maxRedirects: 0 });
    await page.goto(`${url}/?folder=${encodeURIComponent(folder)}`);
    await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    return new Workbench(browser, page, notifications);
  }

  constructor(browser, page, notifications) {
    this.notifications = notifications;
    this.browser = browser;
    this.page = page;
    this.keyboard = page.keyboard;
  }

  /** Wait for an element with this text, and return all of its text. */
  async see(selector, text) {
    const element = this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
    return (await element.innerText()).replaceAll("\u00a0", " ");
  }

  async until(isTrue) {
    const deadline = Date.now() + PATIENCE;
    while (!(await isTrue())) {
      if (Date.now() > deadline) {
        throw new Error(`This never became true: ${isTrue}`);
      }
      await this.page.waitForTimeout(100);
    }
  }

  async pick(typed, rowText) {
    await this.page.locator(".quick-input-widget input").first().fill(typed);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: rowText }).first().click();
  }

  async command(title) {
    await this.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  async openFile(path, line, column) {
    const name = path.split("/").at(-1);
    await this.keyboard.press("F1");
    await this.pick(`${path}:${line}:${column}`, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${path}"]`).waitFor();
    await this.see(".statusbar-item", `Ln ${line}, Col ${column}`);
  }

  problem(text) {
    return this.see(".markers-panel .monaco-list-row", text);
  }

  /** The text of each of the extension's and the server's findings, once nothing more is changing. */
  async findings() {
    await this.page.waitForTimeout(3000);
    return this.page.locator(".markers-panel .monaco-list-row", { has: this.page.locator(".marker-source") }).allInnerTexts();
  }

  status(text) {
    return this.see(".statusbar-item", `advisorlint: ${text}`);
  }

  async hoverText(expected) {
    await this.command("Show or Focus Hover");
    const text = await this.see(".monaco-hover", expected);
    await this.keyboard.press("Escape");
    return text;
  }

  async problemGone(text) {
    await this.page.locator(".markers-panel .monaco-list-row", { hasText: text }).waitFor({ state: "hidden" });
  }

  async suggestions(expected) {
    await this.see(".suggest-widget .monaco-list-row", expected);
    return this.page.locator(".suggest-widget .monaco-list-row .label-name").allInnerTexts();
  }

  /** Slowly enough for a list of suggestions to open, if one is going to. */
  async typeLikeAPerson(lines) {
    for (const line of lines) {
      await this.keyboard.type(line, { delay: 120 });
      await this.page.waitForTimeout(1000);
      await this.keyboard.press("Enter");
    }
  }

  async save() {
    await this.keyboard.press("Control+s");
    await this.page.locator(".tab.active.dirty").waitFor({ state: "hidden" });
  }

  /** The command saves only files that have a tab, and one that a rename has changed gets its tab a moment later. */
  async saveAllUntil(isSaved) {
    await this.until(async () => {
      await this.command("File: Save All Files");
      return isSaved();
    });
    await this.page.locator(".tab.dirty").first().waitFor({ state: "hidden" });
  }
}
