import { spawn } from 'node:child_process';

function openerOf(platform: string): [command: string, ...args: string[]] {
  if (platform === 'darwin') return ['open'];
  // "start" would need a shell.
  return platform === 'win32' ? ['rundll32', 'url.dll,FileProtocolHandler'] : ['xdg-open'];
}

/** Shows a URL in the user's browser. Where there is none nothing happens, so print the URL too. */
export function openBrowser(url: string): void {
  const [command, ...args] = openerOf(process.platform);
  spawn(command, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
