// What the words of a name say about which way is better.

const FAULT =
  /^(?:err(?:or)?s?|errored|fail(?:s|ed|ures?)?|timeouts?|timedout|retr(?:y|ies|ied)|drop(?:s|ped)?|miss(?:es|ed)?|lost|loss(?:es)?|reject(?:s|ed|ions?)?|refused|faults?|evictions?|collisions?|conflicts?|deadlocks?|retrans(?:mits?|missions?)?|exceptions?|abort(?:s|ed)?|crash(?:es)?|restarts?|stalls?|throttled|discard(?:s|ed)|mispredict(?:s|ions?)?|violations?|[45]xx)$/;
/** What a fault is counted in, as in `failed_requests` and `error_rate`. */
const COUNTED =
  /^(?:count|total|rate|ratio|share|pct|percent|requests?|reqs?|responses?|queries|packets?|pkts?|frames?|messages?|msgs?|iterations?|connections?|transactions?|checks?|calls?|events?|jobs?|bytes|mean|avg|median|max|min|p\d+)$/;
/** `miss_qps` is as often the speed of lookups that miss, and `drop_table_per_s` that of a statement. */
const ALSO_A_WORKLOAD = /^(?:miss|drop|retry|reject|abort|conflict|collision|exception|fault|eviction)$/;
const NEGATION = /^(?:no|non|not|without|with|free|zero|on|under|during|after)$/;
/** Spent and not achieved, so that more of it a second need not be better. */
const SPENT =
  /^(?:alloc\w*|gcs?|cost|dollars?|usd|joules?|energy|switches|interrupts?|syscalls?|wakeups?|pauses?|leak\w*|ns|us|ms|seconds)$/;
/** Times of which more is better, or may be. */
const GAINED = /^(?:uptime|mtbf|mttf|saved|savings?|headroom|slack|battery|endurance|survival|remaining)$/;

export const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/timed?[\s_-]out/, 'timeout')
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);

/** Whether a name counts things that went wrong: surely, perhaps, or not. `words` are without its unit. */
export function countsFaults(words: readonly string[]): 'yes' | 'perhaps' | 'no' {
  const index = words.findLastIndex((word) => FAULT.test(word));
  if (index < 0) return 'no';
  const after = words.slice(index + 1);
  if (words.some((word) => NEGATION.test(word)) || !after.every((word) => COUNTED.test(word))) return 'perhaps';
  const isMeasure = after.some((word) => /^(?:count|rate|ratio|share|pct|percent)$/.test(word));
  return ALSO_A_WORKLOAD.test(words[index] ?? '') && !isMeasure ? 'perhaps' : 'yes';
}

export const isSpent = (words: readonly string[]): boolean => words.some((word) => SPENT.test(word));

export const isGained = (words: readonly string[]): boolean => words.some((word) => GAINED.test(word));
