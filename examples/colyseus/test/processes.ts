import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';

export interface Running {
  port: number;
  child: ChildProcess;
  /** Everything that it has printed. */
  output(): string;
  /** Ends it with no warning, as a power cut would. */
  kill(): Promise<void>;
}

const started: Running[] = [];

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function start(port: number, command: string, args: string[], env: object, ready: RegExp): Promise<Running> {
  // None of the caller's own settings get through, so its Redis is never touched.
  const child = spawn(command, args, {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { PATH: process.env.PATH, ...env },
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  let output = '';
  const kill = async (): Promise<void> => {
    child.kill('SIGKILL');
    await closed;
  };
  const running = { port, child, output: () => output, kill };
  started.push(running);
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
        if (ready.test(output)) resolve(running);
      });
    }
    child.on('error', (error) => reject(new Error(`Can't start ${command}. Is it installed? ${error.message}`)));
    void closed.then((code) => reject(new Error(`Exited with ${code}: ${output}`)));
  });
}

export async function startRedis(port?: number): Promise<Running> {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--appendonly', 'no'];
  return start(port, 'redis-server', args, {}, /Ready to accept/);
}

export async function startServer(env: object = {}, entry = 'server/main.ts'): Promise<Running> {
  const port = await freePort();
  return start(port, process.execPath, ['--import', 'tsx', entry], { PORT: String(port), ...env }, /http:\/\//);
}

export async function killAll(): Promise<void> {
  await Promise.all(started.splice(0).map((running) => running.kill()));
}
