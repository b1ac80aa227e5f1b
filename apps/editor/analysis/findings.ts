import type { Exposure, Problem, Stealth } from 'foecraft/analysis';
import type { Handover } from '../../shared/handover.ts';
import type { Recording } from './recording.ts';

/** What the worker is asked. */
export interface Job {
  readonly handover: Handover;
  /** The URL of the `--game` module. */
  readonly game?: string;
  readonly stamp: string;
}

/** What the worker has found. It sends each part as soon as it has it, the quickest first. */
export interface Findings {
  readonly problems?: readonly Problem[];
  readonly exposure?: Exposure;
  readonly stealth?: Stealth;
  /** The way that was found, as the real simulation plays it. */
  readonly recording?: Recording;
  /** Why the level couldn't be analysed. */
  readonly failure?: string;
  /** Whether this is the last part. */
  readonly done?: boolean;
}
