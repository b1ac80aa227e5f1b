// Fails when code reaches where the layout forbids: see "Layout" in docs/contributing.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import ts from 'typescript';

/** A folder of src/ imports only from the rows above its own. */
const ROWS = [
  ['core/math'],
  ['core/ecs'],
  ['core/space'],
  ['core/bodies'],
  ['core/world'],
  ['core/debug'],
  ['modules'],
  ['sprite', 'input'],
  ['enemies'],
  ['bestiary'],
  ['presets'],
  ['formats'],
  ['debug', 'analysis'],
  ['pixi', 'phaser', 'node', 'debugger'],
  ['cli'],
];

/** These are written as a game would write them, against the public API. */
const PUBLIC_ONLY = ['enemies', 'bestiary'];
/** These get at a world through its members, and never through its simulation. */
const NO_INTERNALS = [...PUBLIC_ONLY, 'pixi', 'phaser'];
const INTERNALS = /\.(sim|services|installation|tuning|schedule|interceptor|rowIn|hasEvent)\b|\{[^}]*\bsim\b[^}]*\}/;

const rowOf = (folder: string): number => ROWS.findIndex((row) => row.includes(folder));

/** A path's row: its folder of src/, or of src/core/. */
function folderOf(path: string): string {
  const [, folder = '', inner] = path.split(sep);
  return folder === 'core' ? `core/${inner}` : folder;
}

/** A module's explanations and overlays, which a game's bundle must not reach. */
const isTool = (path: string): boolean => folderOf(path) === 'core/debug' || /^debug(-\w+)?\.ts$/.test(basename(path));

function faultIn(file: string, specifier: string): string | undefined {
  const relative = specifier.startsWith('.');
  const target = join(dirname(file), specifier);
  const [folder, targetFolder] = [folderOf(file), folderOf(target)];
  if (!file.startsWith(`src${sep}`)) {
    return relative && target.startsWith(`src${sep}`) ? "import from 'foecraft' instead" : undefined;
  }
  if (folder === 'index.ts' || folder === 'exports') return undefined;
  if (rowOf(folder) < 0) return `add src/${folder} to the rows in scripts/check-imports.ts`;
  if (!relative)
    return folder !== 'modules' && rowOf(folder) <= rowOf('presets') ? 'only modules have dependencies' : undefined;
  if (isTool(target) && !isTool(file) && rowOf(folder) < rowOf('debug')) return 'only tools may import tools';
  if (targetFolder === folder) return undefined;
  // The table of JSON nodes goes by the public names.
  if (file === join('src', 'formats', 'kinds', 'nodes.ts') && target === join('src', 'index.ts')) return undefined;
  if (PUBLIC_ONLY.includes(folder)) {
    return targetFolder === 'exports' || target === join('src', 'index.ts')
      ? undefined
      : 'use the public API, from src/exports';
  }
  const allowed = target.startsWith(`src${sep}`) && rowOf(targetFolder) >= 0 && rowOf(targetFolder) < rowOf(folder);
  return allowed ? undefined : `${folder} may import only from earlier rows`;
}

function faultsOf(file: string): string[] {
  const source = readFileSync(file, 'utf8');
  const faults = ts.preProcessFile(source).importedFiles.flatMap(({ fileName }) => {
    const fault = faultIn(file, fileName);
    return fault ? [`${file} imports '${fileName}': ${fault}.`] : [];
  });
  const internal = file.startsWith(`src${sep}`) && NO_INTERNALS.includes(folderOf(file)) && INTERNALS.exec(source);
  return internal ? [...faults, `${file} reaches into a world's internals: ${internal[0]}`] : faults;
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
  .flatMap(faultsOf);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
