// The recipes of docs/cookbook.md, for the test that runs them and the script that draws them.
import { readFileSync } from 'node:fs';

/** Each recipe's code without its imports, by the name of its picture. It ends by returning its world. */
export function readRecipes(): Map<string, string> {
  const sections = readFileSync('docs/cookbook.md', 'utf8').matchAll(
    /cookbook\/([\w-]+)\.png[\s\S]*?```ts\n([\s\S]*?)```/g,
  );
  return new Map([...sections].map(([, name, code]) => [name!, `${code!.replace(/^import .*\n/gm, '')}return world;`]));
}
