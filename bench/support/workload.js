// The studies that every tool publishes. All of it is invented, and the same on every run.
import { randomLcg } from 'd3-random';

const STUDIES_IN_A_TOPIC = 25;
const VOCABULARY = 5000;
const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

const VARIANTS = ['baseline', 'batched', 'pooled', 'sharded'];

/** Word frequencies follow Zipf's law, as in real prose, so that the search index is of a real size. */
function word(random) {
  let text = '';
  for (let rank = Math.floor(VOCABULARY ** random()) * 97; rank > 0; rank = Math.floor(rank / SYLLABLES.length))
    text += SYLLABLES[rank % SYLLABLES.length];
  return text;
}

/** Sixty words, in five sentences, with the marks that prose has. */
function paragraph(random) {
  const sentences = Array.from({ length: 5 }, () => Array.from({ length: 12 }, () => word(random)));
  sentences[1][4] = `**${sentences[1][4]}**`;
  sentences[3][7] = `\`${sentences[3][7]}\``;
  return sentences.map((words) => `${words.join(' ').replace(/^./, (first) => first.toUpperCase())}.`).join('\n');
}

function rows(random) {
  const base = 20_000 + random() * 80_000;
  return VARIANTS.map((variant, index) => {
    const rate = base * 1.4 ** index * (1 + random() / 10);
    return {
      variant,
      throughput_qps: rate.toFixed(1),
      latency_avg_ms: (2e5 / rate).toFixed(3),
      latency_p99_ms: (9e5 / rate).toFixed(3),
      cpu_pct: (40 + random() * 50).toFixed(1),
      memory_bytes: Math.round(1e8 + random() * 1e8),
      sent: Math.round(rate * 30),
      completed: Math.round(rate * 30) - Math.round(random() * 20),
    };
  });
}

/** Each study has 300 words, and two figures with a table of 4 rows by 8 columns each. */
export function inventStudies(count) {
  const random = randomLcg(0.42);
  return Array.from({ length: count }, (_, index) => ({
    id: `study-${index + 1}`,
    title: `Study ${index + 1}: ${word(random)} ${word(random)}`,
    topic: `topic-${Math.floor(index / STUDIES_IN_A_TOPIC) + 1}`,
    before: [paragraph(random), paragraph(random), paragraph(random)].join('\n\n'),
    after: [paragraph(random), paragraph(random)].join('\n\n'),
    figures: ['reads', 'writes'].map((id) => ({ id, data: `study-${index + 1}-${id}`, rows: rows(random) })),
  }));
}

/** A study's Markdown, around the parts that each tool writes in its own way. */
export const studyBody = (study, { evidence, claim, ratio }) => `## When this matters

${study.before}

${evidence}

## Takeaway

${claim(study.figures[0], 'Sharding wins')}: ${ratio(study.figures[0])} the baseline on reads, and
${ratio(study.figures[1])} on writes.

${study.after}
`;
