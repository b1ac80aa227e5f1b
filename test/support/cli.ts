import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { runProgram } from '../../src/cli/program.ts';

/** Runs the command line in this process. */
export async function foecraft(...words) {
  const [out, err] = [vi.spyOn(console, 'log'), vi.spyOn(console, 'error')].map((spy) =>
    spy.mockImplementation(() => {}),
  );
  try {
    await runProgram(['node', 'foecraft', ...words.map(String)]);
    const text = (spy) => spy.mock.calls.map((call) => call.join(' ')).join('\n');
    return { code: process.exitCode ?? 0, stdout: text(out), stderr: text(err) };
  } finally {
    process.exitCode = undefined;
    out.mockRestore();
    err.mockRestore();
  }
}

/** A folder that lasts for one test file. The function gives a path in it, and writes the file if it gets contents. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'foecraft-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, contents?) => {
    const path = join(folder, name);
    const isRaw = typeof contents === 'string' || contents instanceof Uint8Array;
    if (contents !== undefined) writeFileSync(path, isRaw ? contents : JSON.stringify(contents));
    return path;
  };
}
