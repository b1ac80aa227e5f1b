import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import type { RunningServer, ServerOptions } from '../../src/cli/server/index.ts';
import { serveApps } from '../support/apps.ts';
import { type OpenPage, openPage } from '../support/browser.ts';

type At = readonly [x: number, y: number];

/** The centre of a 16-unit tile. */
export const tile = (column: number, row: number): At => [column * 16 + 8, row * 16 + 8];

/** Works the editor as a person does, with places given in world units. */
export class Driver {
  readonly page: Page;
  readonly errors: string[];
  readonly server: RunningServer;
  /** The level's rectangle, which is needed to know where the fitted view puts things. */
  size: At = [32 * 16, 22 * 16];
  readonly #context: BrowserContext;

  private constructor(context: BrowserContext, { page, errors }: OpenPage, server: RunningServer) {
    this.#context = context;
    this.page = page;
    this.errors = errors;
    this.server = server;
    page.setDefaultTimeout(30_000);
  }

  static async open(browser: Browser, options: Partial<ServerOptions>, query = ''): Promise<Driver> {
    const server = await serveApps({ mode: 'edit', ...options });
    const context = await browser.newContext({ viewport: { width: 1440, height: 740 } });
    return Driver.#openTab(context, server, new URL(`/editor/${query}`, server.url).href);
  }

  static async #openTab(context: BrowserContext, server: RunningServer, url: string): Promise<Driver> {
    const driver = new Driver(context, await openPage(context, url), server);
    await driver.drawn();
    return driver;
  }

  /** Closes every tab, and the server. */
  readonly close = (): Promise<void> => this.#context.close().then(this.server.close);

  /** Opens the same level in another tab of the same browser. */
  newTab(): Promise<Driver> {
    return Driver.#openTab(this.#context, this.server, this.page.url());
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.drawn();
  }

  /** Waits until the browser's storage has a draft with an entity of this kind. */
  async draftKept(kind: string): Promise<void> {
    await this.page.evaluate(`(async () => {
      const resultOf = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await resultOf(indexedDB.open('foecraft-editor'));
      const drafts = () => resultOf(database.transaction('drafts').objectStore('drafts').getAll());
      while (!JSON.stringify(await drafts()).includes('"type":"${kind}"')) await new Promise((next) => setTimeout(next, 50));
    })()`);
  }

  roster(): Promise<string[]> {
    return this.page.locator('.tools .row span').allTextContents();
  }

  banner(): Promise<string> {
    return this.page.locator('.banner').allTextContents().then(String);
  }

  /** What the top bar says of the file, such as "Saved". */
  state(): Promise<string | null> {
    return this.page.locator('[data-state]').textContent();
  }

  /** Waits until the view has nothing left to draw. */
  async drawn(): Promise<void> {
    await this.page.waitForSelector('canvas.view');
    await this.page.evaluate('new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)))');
    await this.page.waitForSelector('canvas.view[aria-busy=false]');
  }

  /** Waits until the checks and the search have caught up with the document. */
  async analysed(): Promise<void> {
    await this.drawn();
    await this.page.waitForSelector('section[aria-label=Problems][aria-busy=false]', { timeout: 90_000 });
    await this.drawn();
  }

  /** Where a world point is on the page, while the view is fitted. */
  async screen([x, y]: At): Promise<[number, number]> {
    const box = (await this.page.locator('canvas.view').boundingBox())!;
    const [width, height] = this.size;
    const zoom = Math.min((box.width - 56) / width, (box.height - 56) / height, 6);
    return [box.x + box.width / 2 + (x - width / 2) * zoom, box.y + box.height / 2 + (y - height / 2) * zoom];
  }

  async hover(at: At): Promise<void> {
    await this.page.mouse.move(...(await this.screen(at)));
  }

  async click(at: At, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.page.mouse.click(...(await this.screen(at)), { button });
  }

  async drag(from: At, to: At, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.hover(from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...(await this.screen(to)), { steps: 3 });
    await this.page.mouse.up({ button });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async button(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).first().click();
  }

  async type(field: string, text: string): Promise<void> {
    await this.page.getByLabel(field, { exact: true }).fill(text);
    await this.press('Enter');
  }

  async place(kind: string, at: At): Promise<void> {
    await this.press('n');
    await this.page.locator('.cards').getByRole('button', { name: kind, exact: true }).click();
    await this.click(at);
  }

  async save(): Promise<void> {
    await Promise.all([
      this.page.waitForResponse((response) => response.request().method() === 'PUT'),
      this.press('Control+s'),
    ]);
    await this.page.locator('[data-state]').getByText('Saved', { exact: true }).waitFor();
  }
}

/** A folder for one test's files. */
export function scratchFolder(): { path(name: string): string; read(name: string): string; remove(): void } {
  const folder = mkdtempSync(join(tmpdir(), 'foecraft-editor-'));
  return {
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
