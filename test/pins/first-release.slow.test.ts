import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

test("every program of the first release's manual still compiles", () => {
  const files = ['runs', 'compiles'].flatMap((folder) => {
    const path = resolve('test/pins/fixtures/release-0.1', folder);
    return readdirSync(path).map((file) => resolve(path, file));
  });
  const program = ts.createProgram(files, {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    jsx: ts.JsxEmit.ReactJSX,
    jsxImportSource: 'preact',
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    moduleDetection: ts.ModuleDetectionKind.Force,
    types: ['node'],
    paths: { foecraft: [resolve('src/index.ts')], 'foecraft/*': [resolve('src/*/index.ts')] },
  });
  const faults = files.flatMap((file) =>
    ts
      .getPreEmitDiagnostics(program, program.getSourceFile(file))
      .map(({ messageText }) => `${file}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`),
  );
  expect(files.length).toBeGreaterThan(50);
  expect(faults).toEqual([]);
});
