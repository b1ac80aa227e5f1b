// What the first release offered keeps working. The fixtures are its API listing and the programs of its manual, as
// they were then: never edit them. A later release adds a folder of its own.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';

const FIXTURES = 'test/pins/fixtures/release-0.1';

/** Every name of an API listing, as "entry: name", "name.member" or "command --flag". */
function namesIn(path) {
  const names = new Set();
  let [entry, owner] = ['', ''];
  for (const line of readFileSync(path, 'utf8').split(/\r?\n/)) {
    const declared =
      /^(?:(?:abstract )?class|interface|type|function|const|foecraft) (\w+)/.exec(line) ?? /^(\w+)[: ]/.exec(line);
    const member = /^ {4}(?:readonly |get |set |static )*([\w-]+)/.exec(line);
    if (line.startsWith('# ')) entry = line.slice(2);
    else if (declared) {
      // The options of kinds are all reached through Kinds, whichever interface lists them.
      owner = /Kinds$/.test(declared[1]) ? 'Kinds' : declared[1];
      if (entry.startsWith('foecraft')) names.add(`${entry}: ${owner}`);
    } else if (member && entry === 'the command line') names.add(`${owner} ${/--[\w-]+/.exec(line)[0]}`);
    else if (member) names.add(`${owner}.${member[1]}`);
  }
  return names;
}

test('every export, member and flag of the first release is still in the API listing', () => {
  const [then, now] = [namesIn(`${FIXTURES}/api.txt`), namesIn('api.txt')];
  expect([...then]).toEqual(expect.arrayContaining(['foecraft: createWorld', 'World.step', 'Agent.goTo', 'run --svg']));
  expect([...then].filter((name) => !now.has(name))).toEqual([]);
});

test.each(readdirSync(`${FIXTURES}/runs`))("the first release's program %s still runs", async (file) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await expect(import(`./fixtures/release-0.1/runs/${file.slice(0, -3)}.ts`)).resolves.toBeDefined();
  if (file === 'readme-1.ts')
    expect(log.mock.calls.slice(0, 3).map(([, type, detail]) => detail || type)).toEqual([
      'spotted',
      'suspicious',
      'chase',
    ]);
  log.mockRestore();
});
