import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STOCK_NODES } from '../../src/formats/kinds/nodes.ts';
import * as library from '../../src/index.ts';

/** The functions and constants of the main entry that its listing declares as behaviours or conditions. */
function exportedNodes(): string[] {
  const listing = readFileSync('api.txt', 'utf8');
  const declarations = listing.split(/^(?=\S)(?![}\])>])/m);
  return declarations
    .filter((text) => /(?:\):|=>|^\w+:) (?:Behaviour|Condition);?\s*$/.test(text))
    .map((text) => /^(?:function )?(\w+)/.exec(text)?.[1] ?? '')
    .filter((name) => name in library && !/^define[A-Z]/.test(name));
}

test('every exported stock action and condition is a node of JSON brains', () => {
  const missing = exportedNodes().filter((name) => !Object.hasOwn(STOCK_NODES, name));
  expect(missing, 'Add a line for each to src/formats/kinds/nodes.ts').toEqual([]);
  expect(exportedNodes()).toEqual(expect.arrayContaining(['chase', 'sequence', 'seesTarget', 'not', 'guardBrain']));
});

test('each node goes by its exported name', () => {
  for (const [name, entry] of Object.entries(STOCK_NODES))
    expect([entry].flat()[0], name).toBe(Reflect.get(library, name));
});
