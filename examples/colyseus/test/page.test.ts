import { readFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { enemies } from '../../../apps/playground/games/shooter/rules.ts';
import { launchBrowser, openPage } from '../../../test/support/browser.ts';
import { clipOf } from '../client/clips.ts';
import { join, shipOf, until } from './players.ts';
import { freePort, killAll, startServer } from './processes.ts';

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

/** Passes connections on to a port. One that is cut stays open at that end, as after a loss of the network. */
function relay(from: number, to: number) {
  const pairs: [Socket, Socket][] = [];
  const listener = createServer((near) => {
    const far = connect(to, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  }).listen(from, '127.0.0.1');
  return {
    cutNewest(): void {
      const [near, far] = pairs.at(-1)!;
      near.unpipe(far);
      far.unpipe(near);
    },
    close(): void {
      for (const socket of pairs.flat()) socket.destroy();
      listener.close();
    },
  };
}

test("a room's link joins that room, and a reload after a network cut returns to the seat", async () => {
  const port = await freePort();
  const server = await startServer({ PUBLIC_ADDRESS: `127.0.0.1:${port}` });
  const network = relay(port, server.port);
  const [stranger, friend] = [await join(server), await join(server)];
  const link = `http://127.0.0.1:${server.port}/?room=${friend.roomId}`;
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openPage(browser, link);
    page.setDefaultTimeout(30_000);
    const seated = page.getByText(`You are player 2 in room ${friend.roomId}`);
    expect(await seated.getByRole('link').getAttribute('href')).toBe(link);
    await page.keyboard.down('KeyD');
    await until(() => shipOf(friend, 1).x > 70);
    await page.keyboard.up('KeyD');
    const session = friend.state.seats[1];
    for (const key of ['KeyS', 'KeyW']) {
      // The server hears nothing of the first reload, and sees the page go in the second.
      if (key === 'KeyS') network.cutNewest();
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
    network.close();
    await browser.close();
  }
});
