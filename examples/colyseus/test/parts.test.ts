import { afterEach, expect, test, vi } from 'vitest';
import { Glide } from '../client/glide.ts';
import { Seat } from '../server/seat.ts';
import { readSettings } from '../server/settings.ts';
import { ShooterRoom } from '../server/shooter-room.ts';
import { Body } from '../server/world-state.ts';

afterEach(() => vi.useRealTimers());

test.each([16, 17, 5, 110])(
  'a room runs 60 ticks and 30 patches a second when its timer fires every %i ms',
  (period) => {
    vi.useFakeTimers();
    const room = new ShooterRoom();
    let wake = (_: number) => {};
    vi.spyOn(room, 'setSimulationInterval').mockImplementation((callback) => {
      wake = callback!;
    });
    const patch = vi.spyOn(room, 'broadcastPatch');
    room.onCreate();
    room.clients.push({} as never);
    for (let i = 0; i < 1000; i++) {
      vi.advanceTimersByTime(period);
      wake(period);
    }
    room.onBeforePatch();
    expect(room.state.tick).toBe(60 * period);
    expect(patch).toHaveBeenCalledTimes(Math.min(1000, 30 * period));
  },
);

test('a tap between two ticks shows in the next one only', () => {
  const seat = new Seat();
  seat.give({ x: 1, y: 0, buttons: 1 });
  seat.give({ x: 0, y: 1, buttons: 0 });
  expect([seat.take(), seat.take()]).toEqual([1, 0].map((buttons) => ({ x: 0, y: 1, buttons })));
});

test('Redis is used only when its URL is given', () => {
  for (const env of [{}, { REDIS_URL: '' }]) expect(readSettings(env).redis).toBeUndefined();
  expect(readSettings({ PORT: '4001', REDIS_URL: 'rediss://me:p%40ss@[::1]:7000/2' })).toEqual({
    host: '127.0.0.1',
    port: 4001,
    publicAddress: '127.0.0.1:4001',
    redis: { host: '::1', port: 7000, db: 2, username: 'me', password: 'p@ss', tls: {} },
  });
});

test.each([
  [{ REDIS_URL: 'redis://127.0.0.1' }, 'a host and a port'],
  [{ REDIS_URL: 'yes' }, 'a host and a port'],
  [{ PORT: 'eighty' }, 'PORT must be'],
  [{ PUBLIC_ADDRESS: 'ws://game.example' }, 'Leave out the scheme'],
  [{ HOST: '0.0.0.0', REDIS_URL: 'redis://127.0.0.1:7000' }, 'Set PUBLIC_ADDRESS'],
])('the settings %o are refused', (env, mend) => {
  expect(() => readSettings(env)).toThrow(mend);
});

test('the picture moves evenly between patches, and starts over with a new round', () => {
  const glide = new Glide();
  const patch = (tick: number) => glide.add(tick, [['1', new Body().assign({ kind: 'dart', x: 3 * tick, y: 0 })]]);
  const drawn = Array.from({ length: 300 }, (_, tick) => {
    if (tick % 2 === 0) patch(tick);
    return glide.advance(1).get('1')!.x;
  });
  for (let i = 200; i < 300; i++) expect(Math.abs(drawn[i]! - drawn[i - 1]! - 3)).toBeLessThan(0.1);
  patch(1);
  expect(glide.advance(1).get('1')!.x).toBe(3);
});
