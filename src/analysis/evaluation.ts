import type { Diagnostic } from '../base/diagnostics.ts';
import type { Dataset, Run } from '../model/dataset.ts';
import type { Hub } from '../model/hub.ts';
import type { ClaimUse, Guide, Page, ScenarioProse, Study, Use } from '../model/page.ts';
import type { DecisionProps } from '../model/schemas/props.ts';
import type { Amount, Margin } from './claims/amounts.ts';
import type { Doubt } from './claims/doubts.ts';
import type { DatasetView } from './data/dataset-view.ts';
import type { Figure, Noise, NoiseFinding, Reading } from './figure.ts';

/** A number quoted in prose. */
export interface Quote {
  /** The name of the component that shows it. */
  component: string;
  figure: Figure;
  /** As printed: `~139k`, `1.8×`, `7% lower`. */
  text: string;
  /** What it was computed from. */
  readings: Reading[];
  /** For a comparison, whether it stands out from noise. */
  noise: Noise | null;
  /** Whether it stands inside a claim that is itself marked as within noise. */
  isMarked: boolean;
  /** The same number from another run's figure. Throws a Problem where that has none. */
  on(figure: Figure): Quote;
  /** How many digits it was given to tell it from its neighbours. */
  extraDigits: number;
  /** The same number with so many more digits, where it is a rounded value. */
  finer(extraDigits: number): Quote;
  /** What only its component knows to be said beside it. */
  caveat?: string | undefined;
}

export type Verdict = 'holds' | 'unclear' | 'broken' | 'unmeasured';

/** One of the comparisons that a claim consists of. */
export interface Check extends NoiseFinding {
  kind: 'order' | 'similar' | 'limit';
  /** The floor, ceiling or tolerance that decided its verdict. */
  margin: Margin | null;
  /** Whether `of` must be the higher (1) or the lower (-1); 0 where they must be alike. */
  sign: number;
  /** The fixed value that `of` is set against. */
  limit?: Amount;
  of: Reading;
  /** Null where the claim is against a fixed value. */
  to: Reading | null;
  /** What must be so of `of`, as in `at least 1.5× higher than sync` or `below 30 ms`. */
  requirement: string;
  verdict: Verdict;
  /** Why it is unclear, where that is not noise. */
  doubt?: Doubt;
}

export interface Judgement {
  verdict: Verdict;
  /** `unknown` on a claim that holds means that it rests on single measurements. */
  noise: Noise;
  checks: Check[];
}

export interface Claim extends Judgement {
  use: ClaimUse;
  page: Page;
  figure: Figure;
  /** Its words, with their numbers filled in. */
  text: string;
  /** The numbers among its words. */
  quotes: Quote[];
  /** What other runs hold against it. Only a published claim has a record. */
  dispute?: Dispute | null;
}

/** Later runs contradict a claim, or most of the comparable runs do. */
export interface Dispute {
  kind: 'reversed' | 'minority';
  /** The runs that contradict it, oldest first. */
  against: Run[];
  /** How many later runs, or how many comparable ones, it was judged on. */
  among: number;
}

/** How a claim fared in the runs that compare with the published one. */
export interface ClaimRecord {
  /** Oldest first; runs that lack its points are left out. */
  verdicts: { run: Run; verdict: Exclude<Verdict, 'unmeasured'>; isLater: boolean }[];
  /** Comparable runs that lack its points. */
  unmeasured: number;
  /** Runs on another host or with another recipe. */
  incomparable: number;
  /** Whether older runs were not looked at. */
  isRecent: boolean;
}

export interface Decision {
  use: Use<DecisionProps>;
  page: Page;
  claims: Claim[];
  /** The weakest of its claims' verdicts. */
  verdict: Verdict;
}

/** A key value that a study uses. */
export interface Scenario {
  id: string;
  route: string;
  dataset: Dataset;
  prose: ScenarioProse | null;
  studies: Study[];
  guides: Guide[];
  figures: Figure[];
}

export interface StudyResult {
  study: Study;
  figures: Figure[];
  claims: Claim[];
  scenarios: Scenario[];
  /** Those that it names, and those that quote it. */
  guides: Guide[];
}

export type LinkTarget =
  /** `suffix` is the query and the fragment, as typed. */
  | { kind: 'route'; route: string; suffix: string }
  /** A file of the hub, published at `route`. */
  | { kind: 'file'; route: string; file: string; suffix: string }
  | { kind: 'as-typed'; url: string };

/** A hub, judged on one run of each dataset. Without errors, every use and link has its result here. */
export interface Evaluation {
  hub: Hub;
  /** Every problem, the hub's own included, by file and line. */
  diagnostics: Diagnostic[];
  views: Map<string, DatasetView>;
  studies: Map<string, StudyResult>;
  /** What each component worked out, in a form of its own. */
  results: Map<Use, object>;
  quotes: Map<Use, Quote>;
  claims: Map<Use, Claim>;
  /** A claim's record. It takes judging up to a hundred runs, so it is kept. */
  recordOf(claim: Omit<Claim, 'page'>): ClaimRecord;
  decisions: Map<Use, Decision>;
  scenarios: Scenario[];
  /** The studies behind each guide. */
  guideStudies: Map<Guide, Study[]>;
  /** Where each address leads, by the file that it is written in and then as typed. */
  links: Map<string, Map<string, LinkTarget>>;
}
