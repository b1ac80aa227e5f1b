import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { enemies } from '../../../apps/playground/games/shooter/rules.ts';
import { launchBrowser, openPage } from '../../../test/support/browser.ts';
import { clipOf } from '../client/clips.ts';
import { join, shipOf, until } from './players.ts';
import { killAll, startServer } from './processes.ts';

beforeAll(() =>
  build({ root: fileURLToPath(new URL('../client', import.meta.url)), logLevel: 'error' }).then(() => {}),
);
afterAll(killAll);

test('every kind that the server can send has a picture', () => {
  const sheet = JSON.parse(readFileSync(new URL('../../../scenes/assets/shooter.json', import.meta.url), 'utf8'));
  const clips = sheet.meta.frameTags.map(({ name }: { name: string }) => name);
  for (const kind of ['arrow', ...enemies.map(({ name }) => name)]) {
    if (kind !== 'ship') expect(clips).toContain(clipOf(kind));
  }
});

test('the page joins a friend, flies by the keyboard, and says when the server has gone', async () => {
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

test("a room's link joins that room, and a reload after a network cut returns to the seat", async () => {
  const server = await startServer();
  const [stranger, friend] = [await join(server), await join(server)];
  const link = `http://127.0.0.1:${server.port}/?room=${friend.roomId}`;
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openPage(browser, 'about:blank');
    // The first connection is cut in silence: the server's end of it stays open when the page has gone.
    let connections = 0;
    await page.routeWebSocket(/./, (socket) => {
      if (connections++ > 0) return void socket.connectToServer();
      const upstream = new WebSocket(socket.url());
      upstream.on('message', (data: Buffer) => socket.send(data));
      socket.onMessage((data) => upstream.send(data));
    });
    await page.goto(link);
    const seated = page.getByText(`You are player 2 in room ${friend.roomId}`);
    expect(await seated.getByRole('link').getAttribute('href')).toBe(link);
    await page.keyboard.down('KeyD');
    await until(() => shipOf(friend, 1).x > 70);
    await page.keyboard.up('KeyD');
    const session = friend.state.seats[1];
    for (const key of ['KeyS', 'KeyW']) {
      await page.reload();
      await seated.waitFor();
      const { y } = shipOf(friend, 1);
      await page.keyboard.down(key);
      await until(() => Math.abs(shipOf(friend, 1).y - y) > 10);
      await page.keyboard.up(key);
      expect(friend.state.seats[1]).toBe(session);
    }
    expect(errors).toEqual([]);

    const third = (await openPage(browser, link)).page;
    await third.getByText('That room is full or has closed').getByRole('link').click();
    await third.getByText(`You are player 2 in room ${stranger.roomId}`).waitFor();
    expect(third.url()).toContain(`?room=${stranger.roomId}`);
  } finally {
    await browser.close();
  }
});
