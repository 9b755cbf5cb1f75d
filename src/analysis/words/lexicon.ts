import type { Quantity, Sign } from './quantities.ts';

/** The part that a word can play. Many play several. */
export type Tag =
  | 'determiner'
  | 'pronoun'
  | 'possessive'
  | 'copula'
  | 'verb'
  | 'gerund'
  | 'preposition'
  | 'adverb'
  | 'not'
  /** "Nothing", as a subject. */
  | 'nothing'
  /** All the other points. */
  | 'others'
  /** Points at a side without naming it: "the old one". */
  | 'allusion'
  /** Brings in what the subject is set against. The weak kind does so only before a name. */
  | 'than'
  | 'against'
  /** Its clause asserts nothing, or not of the whole. */
  | 'hedge'
  /** Takes a superlative off first place. */
  | 'runner-up'
  | 'removal'
  | 'slightly'
  | 'greatly'
  | 'nearly'
  | 'floor'
  | 'ceiling'
  | 'comma'
  | 'bracket'
  | 'stop'
  | 'and'
  | 'but'
  | 'subordinator'
  | 'relative'
  /** A word of the x axis' title, as "threads". */
  | 'setting';

/** What a word says of its subject. */
export interface Sense {
  form:
    | 'positive'
    | 'comparative'
    | 'superlative'
    /** "As fast as", "twice the size of". */
    | 'equative'
    /** "Beats", "is behind". */
    | 'outdoing'
    /** "Falls", "a speedup". */
    | 'change'
    /** "Keeps up with". */
    | 'reach'
    | 'likeness';
  /** `level` is more or less of some quantity that other words name, and `merit` is better or worse. */
  scale: Quantity | 'level' | 'merit';
  sign: Sign;
  /** What a level is of, where no other word says. */
  implies?: Quantity;
  /** The size that the word holds, as "halves" does. */
  factor?: number;
}

export interface Entry {
  tags: Tag[];
  sense?: Sense | undefined;
  quantity?: Quantity | undefined;
}

const IRREGULAR: Record<string, string> = {
  beat: 'beaten',
  bring: 'brought',
  catch: 'caught',
  come: 'came',
  do: 'did done',
  fall: 'fell fallen',
  get: 'got',
  give: 'gave given',
  go: 'went gone',
  grow: 'grew grown',
  hold: 'held',
  keep: 'kept',
  lead: 'led',
  leave: 'left',
  lose: 'lost',
  make: 'made',
  outdo: 'outdid outdone',
  outrun: 'outran',
  overtake: 'overtook overtaken',
  pay: 'paid',
  rise: 'rose risen',
  run: 'ran',
  shrink: 'shrank shrunk',
  sit: 'sat',
  speed: 'sped',
  spend: 'spent',
  take: 'took taken',
  win: 'won',
  write: 'wrote written',
};
const DOUBLING = /^(?:cut|dip|drop|fit|get|hit|lag|outrun|outstrip|run|sit|top|trim|win)$/;

const listed = (phrases: string): string[] => phrases.trim().split(/\s*,\s*/);

/** A verb's forms, with the gerund first. Only the first word of a phrase bends. */
function inflected(phrase: string): string[] {
  const [verb = '', ...rest] = phrase.split(' ');
  const stem = DOUBLING.test(verb) ? verb + verb.slice(-1) : verb.replace(/e$/, '');
  const third = /(?:s|ch|sh|o)$/.test(verb) ? `${verb}es` : `${verb.replace(/(?<=[^aeo])y$/, 'ie')}s`;
  const past = `${stem.replace(/(?<=[^aeo])y$/, 'i')}ed`;
  return [`${stem}ing`, verb, third, past, ...(IRREGULAR[verb]?.split(' ') ?? [])].map((form) =>
    [form, ...rest].join(' '),
  );
}

const FUNCTION_WORDS: [Tag, string][] = [
  ['determiner', 'a, an, the, its, their, our, this, these, each, every, both, any, all, that, those, own'],
  ['pronoun', 'it, they, its, their, this, there, we, you, one, ours, them'],
  ['possessive', "'s"],
  ['copula', 'is, are, was, were, be, been, being'],
  ['verb', 'has, have, had, will'],
  [
    'preposition',
    `with, without, on, in, at, for, of, by, to, from, under, over, above, below, behind, against, across, per, via,
    through, among, between, during, after, before, into, within, using, despite, in terms of, when it comes to`,
  ],
  [
    'adverb',
    `still, also, even, always, again, now, here, then, too, overall, throughout, everywhere, often, indeed, well, quite,
    just, only, mere, merely, about, around, roughly, approximately, exactly, a full, a good, on average, by far, in fact,
    not only, not just, not surprisingly, no doubt, no surprise, as expected, as a result, of course, however, in turn,
    in our runs, in our tests, in this run, in every run, in this test, in this benchmark, in practice, so far, each other,
    at all, alone, at every step, at each step, hands down, of the two, somewhat, ever, amount of, number of`,
  ],
  [
    'not',
    `not, never, no, neither, nor, no longer, can not, could not, fails to, fail to, failed to, unable to, nowhere near,
    far from, by no means, struggles to`,
  ],
  ['nothing', 'nothing, none, nobody, no one, no other'],
  [
    'others',
    `others, the rest, all other, all the other, any other, every other, everything, anything, everyone, the pack,
    the field, the competition, alternatives, rivals, competitors, them all`,
  ],
  ['allusion', 'old, new, former, latter, previous, original, other, baseline, default, earlier, opposite, reverse'],
  [
    'than',
    `than, compared with, compared to, compared against, in comparison with, in comparison to, by comparison with,
    relative to, versus, vs, next to, instead of, rather than, in place of, with respect to, in contrast to`,
  ],
  ['against', 'against, over, from, unlike, without, beside, replace, replaces, replaced, replacing, swapping'],
  [
    'hedge',
    `would, might, may, could, can, should, must, whether, expect, expected, expects, thought, think, hoped, hope, assumed,
    assume, believed, predicted, claims, claimed, said, says, supposed, supposedly, reputed, myth, false, untrue, wrong,
    used to, previously, formerly, originally, initially, at first, last year, in theory, on paper, sometimes,
    occasionally, rarely, seldom, not always, not necessarily, some, elsewhere, otherwise, scales, scale, scaled, looks,
    looked, only when, only if, only on, only for, only in, only with, only at, the top, why, how, what, free, spare, saturates, saturated, lasts, lasted, leaks, degrades faster, ranks, ranked, ?`,
  ],
  [
    'runner-up',
    `second, third, fourth, 2nd, 3rd, next, one of, among, after, behind, except, apart from, aside from, other than,
    besides, excluding, bar, close to, near, tied, joint, remaining`,
  ],
  [
    'removal',
    'removing, removed, remove, disabling, disabled, dropping, taken away, taking away, turning off, abandoning, leaving',
  ],
  [
    'slightly',
    `slightly, marginally, barely, hardly, scarcely, a little, a bit, a touch, a hair, a shade, a tad, narrowly, slight,
    marginal, fractionally, negligibly, negligible, a whisker, a narrow margin, a small margin`,
  ],
  [
    'greatly',
    `much, far, a lot, vastly, dramatically, massively, hugely, enormously, drastically, sharply, steeply, way, huge,
    massive, dramatic, a wide margin, a large margin, a huge margin, a mile, many times, several times`,
  ],
  ['nearly', 'nearly, almost, not quite, close to, practically, virtually'],
  [
    'floor',
    `at least, more than, over, above, upwards of, no less than, not less than, no fewer than, in excess of, beyond,
    north of, greater than, a minimum of, >, ≥, > =`,
  ],
  [
    'ceiling',
    `at most, less than, fewer than, under, below, up to, within, no more than, not more than, a maximum of, south of,
    sub, inside, short of, <, ≤, < =`,
  ],
  ['bracket', '(, ), [, ]'],
  ['stop', '., !, ;, :, so, therefore, hence, thus'],
  ['and', 'and, or, nor, as well as, &'],
  ['but', 'but, yet, while, whereas'],
  [
    'subordinator',
    'as, if, unless, when, whenever, because, since, although, though, even though, until, once, where, followed by',
  ],
  ['relative', 'which, whose, who'],
];

const NOUNS: [Quantity, string][] = [
  ['time', 'time, times, duration, runtime, run time, wall time, elapsed, seconds, milliseconds, cycles'],
  ['latency', 'latency, latencies, delay, delays, response time, response times, rtt'],
  ['speed', 'speed, performance, pace'],
  [
    'rate',
    'throughput, bandwidth, qps, rps, tps, iops, fps, ops, per second, a second, each second, per sec, traffic, goodput',
  ],
  ['memory', 'memory, mem, ram, heap, rss, resident set'],
  ['size', 'size, sizes, output, file, files, archive, archives, disk space, storage, binary, binaries, bundle'],
  ['bytes', 'footprint, bytes, space'],
  ['cost', 'cost, costs, price, overhead'],
  ['errors', 'error, errors, failure, failures, mistakes, loss, losses, timeouts, faults'],
  ['reliability', 'reliability, success, successes'],
  ['accuracy', 'accuracy'],
  ['own', 'usage, consumption, score, scores, value, values, result, results, figure, number, numbers, median, rate'],
  [
    'other',
    `variance, spread, noise, jitter, deviation, range, ranges, efficiency, ratio, gain, gains, gap, difference, margin,
    benefit, returns, cpu, power, energy, complexity, code, quality, tail, share, effort, risk, growth, slope, recall,
    precision, allocations, compression, utilisation, utilization, savings, saving, headroom, limit, budget, target`,
  ],
];

/** Things that are timed or counted. As a subject, one names no side: "lookups are faster". */
export const WORKLOAD = new Set(
  listed(
    'request, query, lookup, page, build, call, row, job, response, operation, insert, search, message, transaction',
  ),
);

/** Verbs that take a measurement as their object, by what they suggest it is. */
const VERBS: [Quantity | null, string][] = [
  [
    null,
    `do, make, give, show, produce, write, reach, achieve, yield, offer, provide, post, record, see, mean, bring, come,
    finish, respond, perform, run, load, fit, sit, keep, hold, leave, belong, return, execute, get by, land, start, end up`,
  ],
  ['cost', 'use, need, require, consume, cost, pay, take, take up, spend, occupy, eat, burn, incur'],
  ['memory', 'allocate'],
  ['time', 'wait'],
  ['rate', 'serve, handle, answer, process, complete, push, deliver, manage, sustain'],
  ['errors', 'fail, lose, reject, time out'],
  ['reliability', 'succeed'],
  ['own', 'score, measure'],
];

type Meaning = Omit<Sense, 'form' | 'sign'>;

/** Adjectives as "positive comparative superlative", for more of a scale and for less. */
const GRADED: [Meaning, more: string, less: string][] = [
  [
    { scale: 'speed' },
    'fast faster fastest, quick quicker quickest, speedy speedier speediest, snappy snappier snappiest, swift swifter swiftest, soon sooner soonest, quickly, rapidly, responsive, performant',
    'slow slower slowest, slowly, sluggish',
  ],
  [
    { scale: 'merit' },
    'good better best, strong stronger strongest',
    'bad worse worst, poor poorer poorest, weak weaker weakest',
  ],
  [{ scale: 'level', implies: 'own' }, 'high higher highest, great greater greatest', 'low lower lowest'],
  [{ scale: 'level' }, 'much more most, many', 'little less least, few fewer fewest'],
  [{ scale: 'level', implies: 'time' }, 'long longer longest', 'short shorter shortest'],
  [
    { scale: 'level', implies: 'bytes' },
    'large larger largest, big bigger biggest, heavy heavier heaviest',
    'small smaller smallest, tiny tinier tiniest, light lighter lightest',
  ],
  [
    { scale: 'bytes' },
    'bulky bulkier bulkiest, fat fatter fattest, bloated',
    'lean leaner leanest, slim slimmer slimmest, tight tighter tightest, compact, lightweight',
  ],
  [{ scale: 'memory' }, 'hungry hungrier hungriest, memory-hungry, memory-intensive', 'frugal, memory-efficient'],
  [{ scale: 'size' }, '', 'space-efficient'],
  [{ scale: 'cost' }, 'costly costlier costliest, dear dearer dearest, expensive', 'cheap cheaper cheapest'],
  [{ scale: 'efficiency' }, 'efficient, efficiently, economical', 'wasteful, inefficient'],
  [{ scale: 'accuracy' }, 'accurate, accurately', 'inaccurate'],
  [{ scale: 'reliability' }, 'reliable, reliably', 'flaky flakier flakiest, unreliable, error-prone'],
];

/** Verbs, which bend, and fixed phrases after the semicolon. */
const RELATIONS: [Sense['form'], Meaning, more: string, less: string][] = [
  [
    'outdoing',
    { scale: 'merit' },
    `beat, beat out, outperform, outdo, outclass, outshine, outscore, overtake, surpass, top, edge out, edge past, defeat,
    trounce, crush, win, win out, lead, dominate, prevail, improve on, improve upon, pull ahead, pull away from,
    take the lead, finish before; ahead, ahead of, in front, in front of, in the lead, superior, superior to, edge over, the edge,
    advantage over, the advantage, lead over, the upper hand, preferable to`,
    `trail, trail behind, lag, lag behind, lose to, lose out, lose out to, lose against, underperform, fall behind,
    fall short, fall short of; behind, inferior, inferior to, no match for, second to, loses`,
  ],
  ['outdoing', { scale: 'speed' }, 'outrun, outpace, outstrip;', ';'],
  ['outdoing', { scale: 'level', implies: 'own' }, 'exceed, dwarf; above', 'undercut; below, beneath'],
  [
    'superlative',
    { scale: 'merit' },
    'come first, finish first, come in first, take first place, take the crown; on top, winner, leader, champion, in first place, unbeaten, is first, second to none',
    'come last, finish last, come in last, bring up the rear; is last, loser, in last place, at the bottom, dead last, laggard',
  ],
  ['superlative', { scale: 'level', implies: 'own' }, '; peaks, peaked', 'bottom out;'],
  [
    'change',
    { scale: 'level', implies: 'own' },
    'rise, grow, climb, increase, raise, go up, jump, soar, lift, inflate, add, balloon;',
    'fall, drop, decline, decrease, reduce, cut, shrink, go down, come down, bring down, dip, plummet, collapse, slash, trim, shave; lowers, lowered, lowering, reduction',
  ],
  ['change', { scale: 'level', implies: 'cost' }, ';', 'save;'],
  ['change', { scale: 'level', implies: 'own', factor: 2 }, 'double;', 'halve;'],
  ['change', { scale: 'level', implies: 'own', factor: 3 }, 'triple, treble;', ';'],
  ['change', { scale: 'level', implies: 'own', factor: 4 }, 'quadruple;', ';'],
  ['change', { scale: 'speed' }, 'speed up, accelerate; speeds, sped, speedup', 'slow down; slows, slowed, slowdown'],
  [
    'change',
    { scale: 'merit' },
    'improve, help, boost; improvement',
    'worsen, hurt, harm, degrade, regress, suffer, deteriorate; regression, degradation, penalty',
  ],
  [
    'reach',
    { scale: 'merit' },
    'keep up, keep up with, keep pace, keep pace with, catch up, catch up with, catch up to, match, rival;',
    ';',
  ],
  [
    'likeness',
    { scale: 'level', implies: 'own' },
    `tie with, perform as well as, stay flat, remain flat, hold steady; same, equal, equal to, equals, identical,
    identical to, similar, similar to, similarly, comparable, comparable to, comparable with, equivalent, equivalent to,
    on par, on a par, on par with, on a par with, level with, neck and neck, indistinguishable, tied, a tie, alike,
    no difference, no real difference, little difference, little to choose, unchanged, constant, unaffected, is flat,
    hardly changes, barely changes, barely moves, does not change, no effect`,
    ';',
  ],
];

const DEGREES = ['positive', 'comparative', 'superlative'] as const;

export interface Lexicon {
  entries: Map<string, Entry>;
  /** The first words of every longer phrase, so that a search knows when to stop. */
  beginnings: Set<string>;
}

function buildLexicon(): Lexicon {
  const entries = new Map<string, Entry>([...',—–'].map((mark) => [mark, { tags: ['comma'] }]));
  const beginnings = new Set<string>();
  const add = (phrase: string, { tags = [], ...rest }: Partial<Entry>): void => {
    if (phrase === '') return;
    const known = entries.get(phrase);
    const { sense = known?.sense, quantity = known?.quantity } = rest;
    entries.set(phrase, { tags: [...(known?.tags ?? []), ...tags], sense, quantity });
    for (const { index } of phrase.matchAll(/ /g)) beginnings.add(phrase.slice(0, index));
  };
  const addVerbs = (verbs: string, { tags = [], ...rest }: Partial<Entry>): void => {
    for (const verb of listed(verbs).filter(Boolean))
      for (const [index, form] of inflected(verb).entries())
        add(form, { ...rest, tags: [index === 0 ? 'gerund' : 'verb', ...tags] });
  };
  const bothWays = (more: string, less: string): [string, Sign][] => [
    [more, 1],
    [less, -1],
  ];

  for (const [tag, phrases] of FUNCTION_WORDS) for (const phrase of listed(phrases)) add(phrase, { tags: [tag] });
  addVerbs('get, become, stay, remain, prove, seem, turn out', { tags: ['copula'] });
  addVerbs('exceed, pass, clear, top, surpass, break', { tags: ['floor'] });
  // Its other forms are those of an adjective.
  add('bested', { tags: ['verb'], sense: { form: 'outdoing', scale: 'merit', sign: 1 } });
  for (const [quantity, verbs] of VERBS) addVerbs(verbs, quantity ? { quantity } : {});
  for (const [quantity, nouns] of NOUNS) for (const noun of listed(nouns)) add(noun, { quantity });
  for (const [meaning, more, less] of GRADED)
    for (const [adjectives, sign] of bothWays(more, less))
      for (const forms of listed(adjectives))
        for (const [index, form] of forms.split(' ').entries())
          add(form.replace('-', ' '), { sense: { ...meaning, sign, form: DEGREES[index] ?? 'positive' } });
  for (const [form, meaning, more, less] of RELATIONS)
    for (const [words, sign] of bothWays(more, less)) {
      const [verbs = '', phrases = ''] = words.split(';');
      const sense = { ...meaning, sign, form };
      addVerbs(verbs, { sense });
      for (const phrase of listed(phrases)) add(phrase, { sense });
    }
  return { entries, beginnings };
}

let built: Lexicon | undefined;

/** The English that perfhub knows, by lower-case phrase. */
export function lexicon(): Lexicon {
  built ??= buildLexicon();
  return built;
}
