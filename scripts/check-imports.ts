// Fails when a folder under src/ imports from its own row or a later one, when the simulation imports
// a package, or when an app or example reaches past the public exports.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const ROWS = [
  ['core', 'modules'],
  ['sprite'],
  ['enemies', 'input'],
  ['formats'],
  ['debug', 'analysis'],
  ['pixi', 'phaser', 'node', 'debugger'],
  ['cli'],
];

const rowOf = (folder: string): number => ROWS.findIndex((row) => row.includes(folder));

function faultIn(file: string, specifier: string): string | undefined {
  const [top, folder = ''] = file.split(sep);
  const relative = specifier.startsWith('.');
  const [targetTop, targetFolder = ''] = join(dirname(file), specifier).split(sep);
  if (top !== 'src') return relative && targetTop === 'src' ? "import from 'foecraft' instead" : undefined;
  if (folder === 'index.ts' || folder === 'exports') return undefined;
  if (rowOf(folder) < 0) return `add src/${folder} to the rows in scripts/check-imports.ts`;
  if (!relative) return rowOf(folder) <= rowOf('enemies') ? 'the simulation has no dependencies' : undefined;
  if (targetFolder === folder || (rowOf(folder) === 0 && rowOf(targetFolder) === 0)) return undefined;
  const allowed = targetTop === 'src' && rowOf(targetFolder) >= 0 && rowOf(targetFolder) < rowOf(folder);
  return allowed ? undefined : `${folder} may import only from earlier rows`;
}

/** It never enters node_modules, where an example's link back to this package would make the walk endless. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules')
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]));
}

const faults = ['src', 'apps', 'examples']
  .filter((root) => existsSync(root))
  .flatMap(filesIn)
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) =>
    ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.flatMap(({ fileName }) => {
      const fault = faultIn(file, fileName);
      return fault ? [`${file} imports '${fileName}': ${fault}.`] : [];
    }),
  );

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
