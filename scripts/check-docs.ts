// Compiles every ```ts block of the docs as a module of its own against the built package, and follows every link.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';

const pages = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.md'], {
  encoding: 'utf8',
})
  .trim()
  .split('\n');
const faults: string[] = [];
const snippets = new Map<string, { code: string; page: string; line: number }>();

const anchorsOf = (page: string): string[] =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const { files } = JSON.parse(readFileSync('package.json', 'utf8')) as { files: string[] };

/** Whether the package has this file. The last entry of `files` that covers it decides. */
function isShipped(path: string): boolean {
  const covers = (entry: string): boolean => `${path}/`.replaceAll('\\', '/').startsWith(`${entry.replace('!', '')}/`);
  return ['README.md', 'LICENSE', ...files].filter(covers).at(-1)?.startsWith('!') === false;
}

for (const page of pages) {
  const text = readFileSync(page, 'utf8');
  for (const block of text.matchAll(/^```ts\n(.*?)^```/gms)) {
    const line = text.slice(0, block.index).split('\n').length;
    snippets.set(resolve(`snippet-${snippets.size}.ts`), { code: block[1]!, page, line });
  }
  for (const [, path, anchor] of text
    .replace(/^```.*?^```/gms, '')
    .matchAll(/\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]+))?\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) faults.push(`${page} links to ${target}, which doesn't exist.`);
    else if (isShipped(page) && !isShipped(target)) faults.push(`${page} links to ${target}, outside the package.`);
    else if (anchor && !anchorsOf(target).includes(anchor))
      faults.push(`${page} links to #${anchor}, which ${target} lacks.`);
  }
}

const options: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ['node'],
};
const host = ts.createCompilerHost(options);
const { readFile } = host;
host.readFile = (file) => snippets.get(resolve(file))?.code ?? readFile(file);

for (const { file, start = 0, messageText } of ts.getPreEmitDiagnostics(
  ts.createProgram([...snippets.keys()], options, host),
)) {
  const snippet = file && snippets.get(resolve(file.fileName));
  const place = snippet
    ? `${snippet.page}:${snippet.line + 1 + file.getLineAndCharacterOfPosition(start).line}`
    : file?.fileName;
  faults.push(`${place}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
}

for (const fault of faults) console.error(fault);
console.log(`${snippets.size} snippets in ${pages.length} pages, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
