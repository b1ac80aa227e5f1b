import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test("the plugin's types let a game listen to every built-in event", () => {
  const listing = readFileSync('api.txt', 'utf8');
  const builtIn = /^type EventType = (.*)$/m.exec(listing)[1].match(/(?<=')\w+(?=')/g);
  const listened = /^interface SpriteEvents \{([^}]*)/m.exec(listing)[1].match(/\w+(?=:)/g);
  expect(builtIn).toContain('spotted');
  expect(listened.sort()).toEqual(builtIn.sort());
});
