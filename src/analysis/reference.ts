import { unique } from '../base/collections.ts';
import { error, type Place, Problem } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { columnKey, listOf, quote } from '../base/text.ts';
import { converter } from '../base/units.ts';
import type { Reference } from '../model/schemas/props.ts';
import { LOSS, lossColumns, lossOf } from './data/loss.ts';
import { singleValue, unmeasured } from './data/sample.ts';
import type { Figure, Latency, Metric, Point, Reading, Series } from './figure.ts';
import { baselineOf } from './figures/baselines.ts';
import { percentileNamed } from './figures/check-spec.ts';
import { findPoint, findSeries } from './figures/find.ts';
import { mainPercentile } from './figures/latency.ts';
import { pointAt, readingOf, readPercentile } from './figures/points.ts';

export const SHARE: Metric = {
  name: 'share',
  label: 'Share',
  unit: '%',
  display: null,
  better: 'lower',
  decimals: null,
};
const PARTS = ['tail-share', 'tail-mean', 'typical-share', 'typical-mean'];

export const invalidUse = (place: Place, message: string, fix: string): Problem =>
  new Problem(error('invalid-reference', place, message, fix));

/** The props of one component, resolved against one figure. Each method throws a Problem that names the fix. */
export class Resolver {
  constructor(
    readonly figure: Figure,
    readonly props: Reference,
    readonly place: Place,
  ) {}

  private get name(): string {
    return quote(this.figure.spec.id);
  }

  /** The series that the props allow: the named one, else all but the one that they compare with. */
  allSeries(): Series[] {
    const { figure, props, place } = this;
    if (props.series !== undefined) return [findSeries(figure, props.series, place)];
    const other = props.toSeries === undefined ? null : findSeries(figure, props.toSeries, place);
    return figure.series.filter((series) => series !== other);
  }

  oneSeries(candidates = this.allSeries()): Series {
    const [first, ...others] = candidates;
    if (first && others.length === 0) return first;
    const names = listOf(candidates.map(({ name }) => quote(name ?? '')));
    throw invalidUse(
      this.place,
      `The figure ${this.name} has several series (${names}), and this does not say which.`,
      `Add series=${quote(first?.name ?? '…')}.`,
    );
  }

  seriesOf(point: Point): Series {
    return this.figure.series.find(({ name }) => name === point.series) as Series;
  }

  /** The points that compete in a series: all of them, or a latency's measured segments. */
  contenders({ points }: Series): Point[] {
    return points.filter(({ segment }) => !segment || segment.role === 'segment');
  }

  /** What a number is about: the point that `of` names, or the only one. */
  subject(): Point {
    const { figure, props, place } = this;
    const points = props.of === undefined ? this.oneSeries().points : this.subjects();
    const [only, ...others] = points;
    if (only && others.length === 0) return only;
    // Several series have the point, so this throws, and asks which is meant.
    if (props.of !== undefined) this.oneSeries(points.map((point) => this.seriesOf(point)));
    const fix = `Add of="…": ${listOf(figure.categories.map(quote))}.`;
    throw invalidUse(place, `This does not say which point of the figure ${this.name} it is about.`, fix);
  }

  /** What a claim is about: the point that `of` names, in each series that has it; without `of`, every point. */
  subjects(): Point[] {
    const candidates = this.allSeries();
    if (this.props.of === undefined) return candidates.flatMap((series) => this.contenders(series));
    const like = findPoint(this.figure, this.props.of, this.place);
    const holders = candidates.filter(({ points }) => points.some(({ x }) => x === like.x));
    return (holders.length > 0 ? holders : candidates).map((series) => pointAt(series, like));
  }

  /** The subjects of a comparison. Against another series, a point that only that one has is a gap, not an exemption. */
  comparedSubjects(): Point[] {
    const { figure, props, place } = this;
    const subjects = this.subjects();
    const isPointwise = props.of === undefined && props.to === undefined;
    const isByDefault = figure.spec.baseline === undefined && props.toAt === undefined;
    const name = props.toSeries ?? (isByDefault ? figure.spec.baselineSeries : undefined);
    if (!isPointwise || name === undefined) return subjects;
    const others = this.contenders(findSeries(figure, name, place));
    return unique([...subjects, ...this.allSeries().flatMap((series) => others.map((like) => pointAt(series, like)))]);
  }

  /** The point that `of` is set against; null where `of` is itself the baseline. */
  counterpart(of: Point): Point | null {
    const { figure, props, place } = this;
    const series = props.toSeries === undefined ? this.seriesOf(of) : findSeries(figure, props.toSeries, place);
    const isOtherReading = props.toAt !== undefined && props.toAt !== props.at;
    let to: Point | undefined;
    if (props.to !== undefined) to = pointAt(series, findPoint(figure, props.to, place));
    else if (props.toSeries !== undefined || isOtherReading) to = pointAt(series, of);
    else to = figure.baselines.get(of) ?? (of.rows.length > 0 ? undefined : baselineOf(figure, series, of));
    return to && (to !== of || isOtherReading) ? to : null;
  }

  /** `of` and what it is set against, read. */
  pair(of = this.subject()): [Reading, Reading] {
    const to = this.counterpart(of);
    if (!to) {
      const fix = `Name the other side with ${this.figure.series.length > 1 ? 'to="…" or toSeries="…"' : 'to="…"'}.`;
      throw invalidUse(this.place, `This sets ${quote(of.title)} against itself.`, fix);
    }
    const [left, right] = [this.read(of), this.read(to, this.props.toAt ?? this.props.at)];
    if (left.metric.unit !== right.metric.unit && !converter(left.metric.unit ?? '', right.metric.unit ?? '')) {
      throw invalidUse(
        this.place,
        `${quote(left.title)} and ${quote(right.title)} are not in units of one kind.`,
        'Compare a share with a share, and a time with a time.',
      );
    }
    return [left, right];
  }

  read(point: Point, at = this.props.at): Reading {
    const { figure, props, place } = this;
    if (at !== undefined && !figure.latency) {
      throw invalidUse(
        place,
        `"at" reads a latency figure, and ${this.name} is none.`,
        'Name a column with metric="…" instead.',
      );
    }
    if (props.metric === undefined)
      return figure.latency ? this.readLatency(figure.latency, point, at) : readingOf(point);
    const { data } = figure;
    if (columnKey(props.metric) === 'loss' && lossColumns(data)) {
      return {
        ...readingOf(point),
        metric: LOSS,
        sample: lossOf(data, point.view, point.rows)?.sample ?? unmeasured(),
      };
    }
    if (columnKey(props.metric) === 'loss' && !data.published.column('loss')) {
      const fix = `Add "loss: { lost: COLUMN, of: COLUMN }" to ${data.dataset.source.file}.`;
      throw invalidUse(
        place,
        `The dataset ${quote(data.dataset.name)} does not say which columns count lost requests.`,
        fix,
      );
    }
    if (figure.latency)
      throw invalidUse(
        place,
        `The latency figure ${this.name} has no other metric.`,
        'Name a segment with of="…", and a percentile with at="p99".',
      );
    data.require(props.metric, place, [...figure.runs, data.dataset.published]);
    const metric = data.metric(props.metric);
    return { ...readingOf(point), metric, sample: point.view.sample(metric, point.rows) };
  }

  private readLatency(latency: Latency, point: Point, at: string | undefined): Reading {
    const percentile = at === undefined ? mainPercentile(latency) : percentileNamed(at);
    if (latency.isSummary ? latency.percentiles.includes(percentile) : percentile <= 100)
      return readPercentile(point, percentile);
    const percentiles = latency.percentiles.map((p) => `p${p}`);
    if (latency.isSummary) {
      const message = `The figure ${this.name} comes from a summary, which has no ${quote(at ?? '')}.`;
      throw invalidUse(this.place, message, `Use one of ${listOf(percentiles)}; anything else takes the raw samples.`);
    }
    if (!at || !PARTS.includes(at)) {
      throw invalidUse(
        this.place,
        `at=${quote(at ?? '')} is neither a percentile nor a share.`,
        suggest(at ?? '', [...percentiles, ...PARTS], 'values'),
      );
    }
    const isTail = at.startsWith('tail');
    const part = (isTail ? point.segment?.tail : point.segment?.typical) ?? null;
    const among = isTail ? 'the tail' : 'a typical request';
    const { isThin } = readPercentile(point, isTail ? mainPercentile(latency) : 50);
    return at.endsWith('share')
      ? {
          point,
          isThin,
          title: `the share of ${point.title} in ${among}`,
          metric: SHARE,
          sample: singleValue(part && part.share * 100),
        }
      : {
          point,
          isThin,
          title: `${point.title} in ${among}`,
          metric: point.metric,
          sample: singleValue(part?.mean ?? null),
        };
  }
}
