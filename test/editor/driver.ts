import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import type { ServerOptions } from '../../src/cli/server/index.ts';
import { serveApps } from '../support/apps.ts';
import { openPage } from '../support/browser.ts';

type At = readonly [x: number, y: number];

/** The centre of a 16-unit tile. */
export const tile = (column: number, row: number): At => [column * 16 + 8, row * 16 + 8];

/** Works the editor as a person does, with places given in world units. */
export class Driver {
  readonly page: Page;
  readonly errors: string[];
  readonly close: () => Promise<void>;
  /** The level's rectangle, which is needed to know where the fitted view puts things. */
  size: At = [32 * 16, 22 * 16];

  constructor(page: Page, errors: string[], close: () => Promise<void>) {
    this.page = page;
    this.errors = errors;
    this.close = close;
  }

  static async open(browser: Browser, options: Partial<ServerOptions>, query = ''): Promise<Driver> {
    const server = await serveApps({ mode: 'edit', ...options });
    const { page, errors } = await openPage(browser, new URL(`/editor/${query}`, server.url).href, {
      viewport: { width: 1440, height: 740 },
    });
    page.setDefaultTimeout(30_000);
    const driver = new Driver(page, errors, () => page.close().then(server.close));
    await driver.drawn();
    return driver;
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
