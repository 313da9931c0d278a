// Runs one scenario for tests/interop/test_vscode.py, and prints what it saw as JSON.
// Its settings come as JSON in the variable SCENARIO.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Workbench } from "./workbench.mjs";

const SEAT = "skills/tobias-okonkwo/SKILL.md";
const DEBATES = "skills/ingrid-solvang/disagreements.md";
const FINANCE = "executives/finance-executive.identity.toml";
const OPERATIONS = "executives/operations-executive.identity.toml";
const SAFETY = "executives/safety-executive.identity.toml";
const CAMPAIGN_SKILL = "skills/wyvern-agent/SKILL.md";
const PLUGIN = "apiary/.claude-plugin/plugin.json";

const scenarios = {
  async editing(workbench, { folder, screenshots, places }) {
    const { keyboard, page } = workbench;
    const seen = {};
    await workbench.command("View: Focus Problems");
    seen.seatFinding = await workbench.problem("corpos");
    seen.identityFinding = await workbench.problem("analytical");
    seen.lineFinding = await workbench.problem("gossip");

    await workbench.openFile(SEAT, ...places.license);
    await keyboard.type("n");
    seen.seatSuggestions = await workbench.suggestions("none");
    await keyboard.press("Escape");
    await keyboard.press("Backspace");

    // VS Code's own check of skills warns of x-chiron, and a quick fix sets what stops that.
    await workbench.see(".statusbar-item", "Skill");
    await workbench.problem("'x-chiron'");
    await workbench.openFile(SEAT, ...places.block);
    await keyboard.press("Control+.");
    await workbench.see(".action-widget .monaco-list-row.focused", "Stop this warning");
    await keyboard.press("Enter");
    await workbench.see(".statusbar-item", "Markdown");
    await page.locator(".monaco-editor .squiggly-warning").first().waitFor({ state: "hidden" });
    await workbench.status("all rules");
    await page.waitForTimeout(2000); // In a new language mode, the file is checked again.

    await workbench.openFile(SEAT, ...places.mode);
    await keyboard.press("Control+.");
    await workbench.see(".action-widget .monaco-list-row", "Ignore schema");
    seen.quickFixes = await page.locator(".action-widget .monaco-list-row.action .title").allInnerTexts();
    await page.waitForTimeout(2000); // For the progress indicators to go.
    await page.screenshot({ path: `${screenshots}/quick-fix.png` });
    await keyboard.press("Enter");
    await workbench.problemGone("corpos");
    await page.waitForTimeout(2000); // The fix changes one letter, which must not be taken for typing.
    seen.suggestsAfterFix = await page.locator(".suggest-widget.visible").count();

    await workbench.openFile(SAFETY, 1, 1);
    await workbench.command("advisorlint: Fix All in This File");
    await workbench.problemGone("analytical");

    await workbench.openFile(OPERATIONS, 1, 1);
    await keyboard.type("V");
    await keyboard.press("Delete");
    await workbench.problem("Version");
    await keyboard.press("Escape");
    await keyboard.press("Control+s");
    await workbench.problemGone("Version");

    await workbench.openFile(FINANCE, ...places.endOfFinance);
    await keyboard.type("[[rel");
    await workbench.suggestions("[[relationships]]");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "[[relationships]]" }).click();
    await keyboard.type("Bene");
    seen.nameSuggestions = await workbench.suggestions("Benedikta Oyelaran");
    await keyboard.press("Enter");
    seen.crossFileFinding = await workbench.problem("in return");
    await keyboard.press("Escape");

    await workbench.openFile(DEBATES, ...places.counterpart);
    await keyboard.type("t");
    await keyboard.press("Control+Space");
    await workbench.suggestions("tobias-okonkwo");
    await keyboard.press("Escape");
    await keyboard.press("Backspace");
    await keyboard.press("F2");
    await page.locator(".rename-box input:focus").fill("baker");
    await keyboard.press("Enter");
    // VS Code ends a rename by saving. To save any sooner would bring the old folder back.
    await workbench.until(() => readFileSync(`${folder}/${DEBATES}`, "utf8").includes("counterpart: baker"));
    const hasNewName = (file) => readFileSync(`${folder}/skills/baker/${file}`, "utf8").includes("baker");
    await workbench.saveAllUntil(() => ["SKILL.md", "disagreements.md", "evals.md"].every(hasNewName));

    await workbench.command("advisorlint: Restart Server");
    await workbench.command("advisorlint: New Advisor");
    await workbench.see(".quick-input-list .monaco-list-row", "agent-skill");
    await workbench.pick("Agent Skill", "agent-skill");
    await workbench.see(".quick-input-message", "kebab-case");
    await keyboard.type("Seed Order");
    await keyboard.press("Enter");
    await page.locator('.monaco-editor[data-uri$="seed-order/SKILL.md"]').waitFor();
    seen.newFinding = await workbench.problem("placeholder");
    return seen;
  },

  async typing(workbench, { screenshots, lines, places }) {
    await workbench.command("View: Focus Problems");
    const finding = await workbench.problem("corpos");
    // No list opens until every provider has started, and the test would then pass whatever the settings.
    await workbench.openFile(...places[0]);
    await workbench.keyboard.press("Control+Space");
    await workbench.suggestions(/\w/);
    await workbench.keyboard.press("Escape");
    for (const [path, line, column] of places) {
      await workbench.openFile(path, line, column);
      await workbench.typeLikeAPerson(lines);
      await workbench.save();
    }
    await workbench.page.waitForTimeout(2000); // For a complaint about the last save.
    await workbench.page.screenshot({ path: `${screenshots}/typing.png` });
    return { finding };
  },

  async settings(workbench, { folder, program }) {
    const writeSettings = (settings) => writeFileSync(`${folder}/.vscode/settings.json`, JSON.stringify(settings));
    await workbench.openFile(SEAT, 1, 1);
    const notice = await workbench.see(".notification-list-item-message", "advisorlint");
    await workbench.command("View: Focus Problems");
    writeSettings({ "advisorlint.path": program });
    await workbench.problem("nobody");
    writeSettings({ "advisorlint.path": program, "advisorlint.schemaOnly": true });
    await workbench.problemGone("nobody");
    return { notice, finding: await workbench.problem("corpos") };
  },

  async trust(workbench, { folder }) {
    const { page } = workbench;
    const seen = {};
    await workbench.command("View: Focus Problems");
    await workbench.openFile(SEAT, 1, 1);
    await workbench.status("schemas only");
    await workbench.problem("corpos");
    seen.hasRunWhileUntrusted = existsSync(`${folder}/has-run`);
    await workbench.command("Workspaces: Manage Workspace Trust");
    await page.locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ }).first().click();
    await workbench.command("View: Focus Problems");
    await workbench.openFile(SEAT, 1, 1);
    await workbench.status("all rules");
    await workbench.problem("nobody");
    seen.findings = await workbench.findings();
    return seen;
  },

  async builtIn(workbench, { screenshots, places, otherFiles }) {
    const { keyboard, page } = workbench;
    const seen = {};
    await workbench.command("View: Focus Problems");
    for (const path of [...otherFiles, CAMPAIGN_SKILL, SAFETY, SEAT]) {
      await workbench.openFile(path, 1, 1);
      await workbench.status("schemas only");
    }
    await workbench.command("View: Toggle Maximized Panel");
    seen.findings = await workbench.findings();
    await workbench.command("View: Toggle Maximized Panel");
    await page.locator(".statusbar-item", { hasText: "advisorlint" }).hover();
    seen.tooltip = await workbench.see(".monaco-hover", "program");
    await page.screenshot({ path: `${screenshots}/built-in.png` });
    await page.mouse.move(600, 10);

    await workbench.openFile(SEAT, ...places.mode);
    seen.seatHover = await workbench.hoverText("third person");
    await keyboard.press("Shift+End");
    await keyboard.type("p");
    seen.seatSuggestions = await workbench.suggestions("corpus");
    await keyboard.press("Enter");
    await workbench.problemGone("x-chiron.mode");
    await workbench.save();

    await workbench.openFile(CAMPAIGN_SKILL, ...places.metadata);
    await keyboard.press("Enter");
    await keyboard.press("ArrowUp");
    await keyboard.type("effo", { delay: 120 }); // VS Code does not know this key itself.
    await workbench.suggestions("effort");
    await page.screenshot({ path: `${screenshots}/built-in-completion.png` });
    await keyboard.press("Escape");
    seen.syntaxFinding = await workbench.problem("neither a key");

    await workbench.openFile(SAFETY, ...places.style);
    seen.identityHover = await workbench.hoverText("ANALYTICAL");
    await keyboard.press("Shift+End");
    await keyboard.type('"DIR', { delay: 120 });
    await workbench.suggestions("DIRECTIVE");
    await keyboard.press("Enter");
    await workbench.problemGone("voice.style");
    await workbench.save();

    await workbench.openFile(PLUGIN, 2, 1);
    await keyboard.type('"mcpS', { delay: 120 });
    await workbench.suggestions("mcpServers");
    return seen;
  },

  async installing(workbench, { screenshots, brokenProgram }) {
    await workbench.command("View: Focus Problems");
    await workbench.openFile(SEAT, 1, 1);
    const notice = await workbench.see(".notification-list-item-message", "advisorlint");
    await workbench.status("schemas only");
    const before = await workbench.findings();
    await workbench.page.screenshot({ path: `${screenshots}/does-not-start.png` });
    // The client library fails in other ways for a program that ends at once, and for one that has no interpreter.
    for (const script of ["#!/bin/sh\nexit 1\n", "#!/removed/python\n"]) {
      await workbench.command("Notifications: Clear All Notifications");
      await workbench.page.locator(".notification-list-item-message").waitFor({ state: "hidden" });
      writeFileSync(brokenProgram, script);
      await workbench.command("advisorlint: Restart Server");
      await workbench.see(".notification-list-item-message", notice);
    }
    rmSync(brokenProgram);
    await workbench.page.locator(".statusbar-item", { hasText: "advisorlint" }).click();
    await workbench.pick("Restart", "Restart Server");
    await workbench.status("all rules");
    await workbench.problem("nobody");
    return { notice, before, after: await workbench.findings() };
  },

  async jsonSchemas(workbench) {
    await workbench.command("View: Focus Problems");
    await workbench.openFile(PLUGIN, 1, 1);
    return { finding: await workbench.problem("Incorrect type") };
  },

  async noAdvisors(workbench, { folder, seat }) {
    const statusItem = workbench.page.locator(".statusbar-item", { hasText: "advisorlint" });
    await workbench.openFile("README.md", 1, 1);
    await workbench.openFile("pyproject.toml", 1, 1);
    // Only once the extension has started is its silence worth anything.
    await workbench.command("Developer: Show Running Extensions");
    await workbench.see(".runtime-extensions-editor .monaco-list-row", "advisorlint");
    await workbench.openFile("README.md", 1, 1);
    await workbench.page.waitForTimeout(3000);
    const seen = { statusItems: await statusItem.count(), hasRun: existsSync(`${folder}/has-run`) };
    await workbench.command("View: Focus Problems");
    writeFileSync(`${folder}/SKILL.md`, seat);
    seen.finding = await workbench.problem("corpos");
    return seen;
  },
};

const settings = JSON.parse(process.env.SCENARIO);
const workbench = await Workbench.open(settings);
try {
  const seen = await scenarios[settings.name](workbench, settings);
  console.log(JSON.stringify({ ...seen, notifications: [...workbench.notifications] }));
} catch (error) {
  await workbench.page.screenshot({ path: `${settings.screenshots}/failure.png` });
  throw error;
} finally {
  await workbench.browser.close();
}
