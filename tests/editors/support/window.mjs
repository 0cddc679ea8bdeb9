import { basename } from "node:path";

const PATIENCE_MILLISECONDS = 60_000;

/** What a user does in a VS Code window. Each step waits for its effect to show. */
export class Window {
  constructor(page) {
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    this.page = page;
    const editors = page.locator(".editor-instance > .monaco-editor");
    this.editor = editors.first();
    this.sideEditor = editors.nth(1);
    this.errors = this.editor.locator(".squiggly-error");
    this.squiggles = this.editor.locator(".squiggly-error, .squiggly-warning");
    this.toasts = page.locator(".notification-toast");
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** A line of the editor whose whole text, apart from its indentation, is this. */
  line(text, editor = this.editor) {
    const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+");
    return editor.locator(".view-line").filter({ hasText: new RegExp(`^\\s*${pattern}\\s*$`) });
  }

  async command(title) {
    await this.#pick(`>${title}`, title);
  }

  /** The text of the commands that the palette offers in a category. */
  async commandsFor(category) {
    await this.press("Control+P");
    await this.page.locator(".quick-input-box input:focus").fill(`>${category}`);
    const rows = this.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: `${category}:` });
    await rows.first().waitFor();
    const titles = await rows.allInnerTexts();
    await this.press("Escape");
    return titles.join("\n");
  }

  /** The row of a file in the Problems panel. */
  problemsOf(file) {
    return this.page.locator(".markers-panel .monaco-list-row .label-name").filter({ hasText: file });
  }

  async openFile(name) {
    await this.#pick(name, basename(name));
    await this.isAt(basename(name));
  }

  async goTo(line, column) {
    await this.#pick(`:${line}:${column}`, `line ${line}`);
    await this.#position(`Ln ${line}, Col ${column}`);
  }

  async isAt(file, line) {
    await this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${file}"]`).waitFor();
    if (line) await this.#position(`Ln ${line},`);
  }

  async hover(text) {
    await this.press("Control+K");
    await this.press("Control+I");
    const hover = this.page.locator(".monaco-hover:visible").filter({ hasText: text });
    await hover.waitFor();
    return hover;
  }

  async suggestion(label) {
    await this.press("Control+Space");
    return this.offered(label);
  }

  /** Waits for a completion to pop up, without asking for one. */
  async offered(label) {
    const row = this.page.locator(".suggest-widget.visible .monaco-list-row").filter({ hasText: label }).first();
    await row.waitFor();
    return row;
  }

  async quickFix(title) {
    await this.press("Control+.");
    await this.page.locator(".action-widget .monaco-list-row.focused").filter({ hasText: title }).waitFor();
    await this.press("Enter");
  }

  async rename(name) {
    await this.press("F2");
    await this.page.locator(".rename-box input:focus").fill(name);
    await this.press("Enter");
  }

  /** Waits for the language status item to hold this text. */
  async status(text) {
    await this.page.locator(`[id="status.languageStatus"] a[aria-label*=${JSON.stringify(text)}]`).waitFor();
  }

  /** What all the language status items say, which is nothing if there is none. */
  statusText() {
    const items = this.page.locator('[id="status.languageStatus"] a');
    return items.evaluateAll((links) => links.map((link) => link.ariaLabel).join("\n"));
  }

  async #pick(query, label) {
    await this.press("Control+P");
    await this.page.locator(".quick-input-box input:focus").fill(query);
    await this.page.locator(".quick-input-list .monaco-list-row.focused").filter({ hasText: label }).waitFor();
    await this.press("Enter");
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }

  #position(text) {
    return this.page.locator('[id="status.editor.selection"]').filter({ hasText: text }).waitFor();
  }
}
