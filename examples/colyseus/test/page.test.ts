import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { enemies } from '../../../apps/playground/games/shooter/rules.ts';
import { launchBrowser, openPage } from '../../../test/support/browser.ts';
import { clipOf } from '../client/clips.ts';
import { join, shipOf, until } from './players.ts';
import { killAll, startServer } from './processes.ts';

afterAll(killAll);

test('every kind that the server can send has a picture', () => {
  const sheet = JSON.parse(readFileSync(new URL('../../../scenes/assets/shooter.json', import.meta.url), 'utf8'));
  const clips = sheet.meta.frameTags.map(({ name }: { name: string }) => name);
  for (const kind of ['arrow', ...enemies.map(({ name }) => name)]) {
    if (kind !== 'ship') expect(clips).toContain(clipOf(kind));
  }
});

test('the page joins a friend, flies by the keyboard, and says when the server has gone', async () => {
  await build({ root: fileURLToPath(new URL('../client', import.meta.url)), logLevel: 'error' });
  const server = await startServer();
  const friend = await join(server);
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openPage(browser, `http://127.0.0.1:${server.port}/`);
    await page.getByText(`You are player 2 in room ${friend.roomId}`).waitFor();
    await page.keyboard.down('KeyD');
    await page.keyboard.down('Space');
    await until(() => shipOf(friend, 1).x > 150);
    await until(() => [...friend.state.bodies.values()].some(({ kind }) => kind === 'laser-2'));
    expect(errors).toEqual([]);
    await server.kill();
    await page.getByText('The room has closed').waitFor();
  } finally {
    await browser.close();
  }
});
