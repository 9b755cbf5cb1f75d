import { quoteComparison, quoteValue } from '../../analysis/quotes.ts';
import { badgeSvg } from '../../charts/svg/badge.ts';
import { quoteCaveat } from '../../wording/caveats.ts';
import { component } from './component.ts';
import { quoting } from './quotes.ts';

const number = quoting(
  ({ twoPoints, name, oneOf }) => ({
    ...twoPoints,
    as: oneOf(['value', 'ratio', 'change', 'speedup']).optional(),
    label: name,
    id: name,
  }),
  (resolver, { to, toSeries, toAt, as = (to ?? toSeries ?? toAt) === undefined ? 'value' : 'ratio' }) =>
    as === 'value' ? quoteValue(resolver, { exact: false, unit: true }) : quoteComparison(resolver, as),
);

/** A value or a ratio as a small image. Its caveats are part of the image, so that they go wherever it does. */
export const Badge = component({
  ...number,
  hasAnchor: true,
  evaluate(use, scope) {
    const quote = number.evaluate(use, scope);
    if (!quote) return null;
    const [of, to] = quote.readings;
    const label = use.props.label ?? (to ? `${of?.title} vs ${to.title}` : `${of?.title}: ${of?.metric.label}`);
    return { quote, label, file: `${scope.page.route}${use.anchor?.replace(/^(?!badge-)/, 'badge-')}.svg` };
  },
  nodes({ quote, label, file }) {
    const caveat = quoteCaveat(quote);
    const value = caveat ? `${quote.text} (${caveat})` : quote.text;
    return { type: 'image', file, description: `${label}: ${value}`, svg: badgeSvg(label, value, caveat !== null) };
  },
});
