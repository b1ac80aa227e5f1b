import { findProblems, mapExposure, solveStealth } from 'foecraft/analysis';
import { worldFromScene } from 'foecraft/formats';
import { sceneOfHandover } from '../shared/handover.ts';
import { importGame } from '../shared/session.ts';
import type { Findings, Job } from './analysis/findings.ts';
import { recordWay } from './analysis/recording.ts';

const send = (findings: Findings): void => postMessage(findings);

async function analyse(job: Job): Promise<void> {
  const { handover } = job;
  const [scene, game] = await Promise.all([
    sceneOfHandover({ ...handover, options: { ...handover.options, checkImages: false } }),
    importGame(job),
  ]);
  send({ problems: findProblems(scene, game) });
  send({ exposure: mapExposure(scene, game) });
  const stealth = solveStealth(scene, game);
  send({
    stealth,
    recording: stealth.outcome === 'found' ? recordWay(worldFromScene(scene, game), stealth.way) : undefined,
    done: true,
  });
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  analyse(data).catch((error: Error) => send({ failure: error.message, done: true }));
});
