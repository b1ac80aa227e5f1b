import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addCheckCommand } from './check.ts';
import { printable } from './inspect.ts';
import { addInspectCommand } from './inspect-command.ts';
import { addRunCommand } from './run.ts';
import { addServeCommands } from './serve.ts';
import { addTypesCommand } from './types-command.ts';
import { addWhyCommand } from './why.ts';

export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('foecraft').description('Enemy AI for 2D games.').version(version);
  addRunCommand(program);
  addInspectCommand(program);
  addWhyCommand(program);
  addCheckCommand(program);
  addTypesCommand(program);
  addServeCommands(program);
  return program;
}

/** Runs the command line. Bad input ends it with one message and exit code 1. */
export async function runProgram(argv: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    // By name, as a game's module may have loaded its own copy of the library.
    if (!(error instanceof Error && error.name === 'FoecraftError')) throw error;
    const mend = /There is no kind /.test(error.message) ? ' For kinds of your own, give --game.' : '';
    console.error(`error: ${printable(error.message)}${mend}`);
    process.exitCode = 1;
  }
}
