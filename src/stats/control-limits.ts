import { max, mean, min, pairs, quantile } from 'd3-array';
import { at } from './at.ts';
import { changePoints } from './change-points.ts';
import { normalDeviateFor } from './normal.ts';
import { gapNoise } from './series-noise.ts';
import { median } from './summary.ts';

/** The share of runs in which well-behaved noise alone may put some benchmark past a limit. */
const FALSE_ALARMS = 0.02;
/** The next run beats the worst of n one time in n + 1, and seldom by this factor. */
const PAST_THE_WORST = 1.4;
/** An excursion more than this many times the next largest is an accident, and counts only so far. */
const LONE_EXCURSION = 2;
/** Spikes are too rare to show in every window. They get room up to so many of a benchmark's own deviations. */
const SPIKE_DEVIATIONS = 8;
/** A spike that no benchmark has shown yet is taken to be at most twice the suite's worst, and at most this. */
const UNSEEN_SPIKE = Math.log(1.35);
/** A series with less than this share of the suite's noise is a count, which the machine does not move. */
const MOVED_BY_MACHINE = 1 / 4;
/** Among this many, no single benchmark can shift the median that it is judged by. */
const CROWD = 20;

/** One measure of one benchmark over the runs, oldest first and the new run last. NaN where a run lacks it. */
export interface Track {
  values: Float64Array;
  /** Tracks of one benchmark are no evidence of the machine for each other. */
  benchmark: unknown;
  /** Whether the values are logarithms of a cost. Any others are judged alone. */
  isLogCost: boolean;
}

export interface ControlLimits {
  /** The median since the last lasting step. */
  level: number;
  /** How far the new value lies above its level, once the machine's share is taken out. */
  deviation: number;
  /** How far noise may take it up, and down. */
  above: number;
  below: number;
}

export interface MachineShift {
  /** The new run's median deviation. */
  shift: number;
  /** Whether the machine's record explains it. If not, it is held against every benchmark. */
  isUsual: boolean;
}

interface Spread {
  level: number;
  deviation: number;
  /** How far the last earlier value lay above the level. */
  last: number;
  /** The largest excursions from the level of their time, by direction. */
  worst: Record<Way, number>;
  /** Standard deviations by the gaps between neighbours: by their median, which ignores spikes, and by their mean. */
  calmNoise: number;
  noise: number;
  rootMeanSquare: number;
}

type Way = 'above' | 'below';

const signOf = (way: Way): number => (way === 'above' ? 1 : -1);
const MEAN_NORMAL_GAP = 2 / Math.sqrt(Math.PI);
const known = (values: Iterable<number>): number[] => [...values].filter((value) => !Number.isNaN(value));
const pastOf = (values: Float64Array): number[] => known(values.subarray(0, -1));

function spreadOf(values: Float64Array, isLog: boolean): Spread {
  const past = pastOf(values);
  const steps = changePoints(isLog ? past.map(Math.exp) : past);
  const levels = pairs([0, ...steps, past.length], (start, end) => past.slice(start, end));
  const level = median(levels.at(-1) ?? []);
  const residuals = levels.flatMap((part) => {
    const centre = median(part);
    return part.map((value) => value - centre);
  });
  // One accident must not blind the gate for a whole window.
  const most = LONE_EXCURSION * (residuals.map(Math.abs).sort((a, b) => b - a)[1] ?? 0);
  const tamed = residuals.map((residual) => Math.max(-most, Math.min(most, residual)));
  return {
    level,
    deviation: at(values, values.length - 1) - level,
    last: residuals.at(-1) ?? 0,
    worst: { above: max(tamed) ?? 0, below: -(min(tamed) ?? 0) },
    calmNoise: gapNoise(Float64Array.from(residuals)),
    noise: (mean(pairs(tamed, (a, b) => Math.abs(a - b))) ?? 0) / MEAN_NORMAL_GAP,
    rootMeanSquare: Math.sqrt(mean(tamed, (residual) => residual ** 2) ?? 0),
  };
}

/** The spike to expect of a benchmark: what befell one that is no noisier can befall it too. */
function spikeAmong(suite: Spread[], { calmNoise }: Spread, way: Way): number {
  const worstOf = (some: Spread[]): number => max(some, ({ worst }) => worst[way]) ?? 0;
  const asQuiet = suite.filter((other) => other.calmNoise <= calmNoise);
  return Math.max(worstOf(asQuiet), Math.min(2 * worstOf(suite), UNSEEN_SPIKE));
}

/** How far noise may take a value: the largest of the allowances for normal noise, its own record, and spikes. */
function limitOf(spread: Spread, way: Way, deviate: number, suite: Spread[]): number {
  const limit = Math.max(
    // Values that flip between two modes have wide gaps, and yet no tails.
    Math.min(deviate * spread.calmNoise, PAST_THE_WORST * (spread.worst.above + spread.worst.below)),
    PAST_THE_WORST * spread.worst[way],
    Math.min(SPIKE_DEVIATIONS * spread.rootMeanSquare, spikeAmong(suite, spread, way)),
  );
  // A step of the last run or two has not lasted yet, but the new run is not to blame for it.
  const last = signOf(way) * spread.last;
  return last > limit ? last + limit : limit;
}

function shiftOf(machine: Float64Array): MachineShift {
  const spread = spreadOf(machine, true);
  const shift = spread.deviation;
  const limit = limitOf(spread, shift > 0 ? 'above' : 'below', normalDeviateFor(FALSE_ALARMS), [spread]);
  return { shift, isUsual: Math.abs(shift) <= limit };
}

/** Each run's median deviation over these tracks: how much slower the machine was. */
const machineOf = (centred: Track[], length: number): Float64Array =>
  Float64Array.from({ length }, (_, run) => median(known(centred.map(({ values }) => at(values, run)))));

/** The tracks that tell of the machine, each less its median. */
function witnessesIn(tracks: Track[]): Track[] {
  const costs = tracks.filter(({ isLogCost }) => isLogCost);
  const noises = costs.map(({ values }) => gapNoise(Float64Array.from(pastOf(values))));
  const least = MOVED_BY_MACHINE * (quantile(noises, 0.75) ?? 0);
  return costs
    .filter((_, index) => at(noises, index) > least)
    .map((track) => {
      const centre = median(pastOf(track.values));
      return { ...track, values: track.values.map((value) => value - centre) };
    });
}

const benchmarksIn = (tracks: Track[]): number => new Set(tracks.map(({ benchmark }) => benchmark)).size;

/**
 * The limits within which each track's new value is noise. Where benchmarks move together, that movement is the
 * machine's: it is taken out of every track that it makes quieter, and judged as a track of its own.
 */
export function controlLimits(tracks: Track[]): { limits: ControlLimits[]; machine: MachineShift | null } {
  const length = tracks[0]?.values.length ?? 0;
  const witnesses = witnessesIn(tracks);
  const crowd = benchmarksIn(witnesses);
  const whole = crowd >= 3 ? machineOf(witnesses, length) : null;
  const machine = whole && shiftOf(whole);

  const views = tracks.map(({ values, benchmark, isLogCost }) => {
    const raw = spreadOf(values, isLogCost);
    if (!whole || !isLogCost) return { raw, net: null, quieter: raw };
    const isOther = (witness: Track): boolean => witness.benchmark !== benchmark;
    const shifts = crowd >= CROWD ? whole : machineOf(witnesses.filter(isOther), length);
    const net = spreadOf(
      values.map((value, run) => value - (at(shifts, run) || 0)),
      true,
    );
    return { raw, net, quieter: net.noise < raw.noise ? net : raw };
  });

  // Bonferroni's correction, over the tracks that have any noise to raise a false alarm with.
  const deviate = normalDeviateFor(FALSE_ALARMS / Math.max(1, views.filter(({ raw }) => raw.noise > 0).length));
  const suite = views.flatMap(({ quieter }, index) => (tracks[index]?.isLogCost ? quieter : []));
  const isExcused = machine?.isUsual ?? true;
  const limits = views.map(({ raw, net, quieter }, index): ControlLimits => {
    const limit = (way: Way): number => {
      const own = limitOf(quieter, way, deviate, tracks[index]?.isLogCost ? suite : []);
      const mayFollowMachine = net && net !== quieter && net.noise < 2 * raw.noise;
      if (!mayFollowMachine || !isExcused) return own;
      // A value that is ordinary beside the other benchmarks of this run is the machine's doing, too.
      return Math.max(own, signOf(way) * (raw.deviation - net.deviation) + Math.min(own, net.worst[way]));
    };
    const { deviation } = isExcused ? quieter : raw;
    return { level: raw.level, deviation, above: limit('above'), below: limit('below') };
  });
  return { limits, machine };
}
