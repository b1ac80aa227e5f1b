// Lists everything public, from the built package, and fails if that differs from api.txt. With --write
// it updates the file, which is how a change is announced.
import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';
import { createProgram as createCommandLine } from '../src/cli/program.ts';

const LISTING = 'api.txt';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as { exports: Record<string, { types?: string }> };
const entries = Object.entries(exports).flatMap(([path, { types }]) =>
  types ? [{ name: `foecraft${path.slice(1)}`, types }] : [],
);
const program = ts.createProgram(
  entries.map(({ types }) => types),
  { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [], skipLibCheck: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const resolve = (symbol: ts.Symbol): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const byName = (a: ts.Symbol, b: ts.Symbol): number => (a.name < b.name ? -1 : 1);

function declarationsOf(symbol: ts.Symbol): string[] {
  return (resolve(symbol).declarations ?? []).map((node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export |declare )+/, '')
      .replace(/import\("[^"]+"\)\./g, '')
      .replace(/\n +#private;/, ''),
  );
}

/** Adds the package's own types that a declaration mentions: users depend on them too, exported or not. */
function addMentioned(node: ts.Node, found: Set<ts.Symbol>): void {
  const mention = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
  const symbol = mention && resolve(mention);
  const named = ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias | ts.SymbolFlags.Class;
  const own = symbol?.declarations?.every((each) => !each.getSourceFile().fileName.includes('node_modules'));
  if (symbol && own && symbol.flags & named) found.add(symbol);
  node.forEachChild((child) => addMentioned(child, found));
}

const exported = new Set<ts.Symbol>();
const sections = entries.map(({ name, types }) => {
  const source = program.getSourceFile(types);
  if (!source) throw new Error(`${types} is missing. Run "npm run build" first.`);
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(source)!).sort(byName);
  for (const symbol of symbols) exported.add(resolve(symbol));
  return [`# ${name}`, ...symbols.flatMap(declarationsOf)];
});

const reachable = new Set(exported);
for (const symbol of reachable) for (const node of symbol.declarations ?? []) addMentioned(node, reachable);
const mentioned = [...reachable].filter((symbol) => !exported.has(symbol)).sort(byName);
sections.push(['# types that the above mention', ...mentioned.flatMap(declarationsOf)]);

const commands = createCommandLine().commands.map((command) =>
  [`foecraft ${command.name()} ${command.usage()}`, ...command.options.map(({ flags }) => `    ${flags}`)].join('\n'),
);
sections.push(['# the command line', ...commands]);

const listing = `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
if (process.argv.includes('--write')) {
  writeFileSync(LISTING, listing);
} else {
  const [was, is] = [readFileSync(LISTING, 'utf8').split(/\r?\n/), listing.split('\n')];
  const line = [...is, ''].findIndex((text, i) => text !== (was[i] ?? ''));
  if (line >= 0) {
    console.error(`The public API differs from ${LISTING}, first at line ${line + 1}:\n- ${was[line]}\n+ ${is[line]}`);
    console.error('If that is meant, and takes away nothing released, run "npm run check:api -- --write".');
    process.exitCode = 1;
  }
}
