import { unique } from '../base/collections.ts';
import type { Place } from '../base/diagnostics.ts';
import { listOf, quote } from '../base/text.ts';
import { converter } from '../base/units.ts';
import type { Reference } from '../model/schemas/props.ts';
import type { Figure, Point, Reading, Series } from './figure.ts';
import { baselineIn } from './figures/baselines.ts';
import { findFacet, findPoint, findSeries, seriesIn } from './figures/find.ts';
import { everyPoint, pointAt } from './figures/points.ts';
import { focusOn } from './focus.ts';
import { invalidUse } from './refusals.ts';

/** The props of one component, resolved against one figure. Each method throws a Problem that names the fix. */
export class Resolver {
  readonly figure: Figure;
  readonly props: Reference;

  constructor(
    figure: Figure,
    props: Reference,
    readonly place: Place,
  ) {
    ({ figure: this.figure, props: this.props } = focusOn({ figure, props }, place));
  }

  private get name(): string {
    return quote(this.figure.spec.id);
  }

  private seriesName(name: string): string | null {
    return findSeries(this.figure, name, this.place).name;
  }

  /** The point of `series` at the x that a prop names, or at the x of another point. */
  pointIn(series: Series, like: Point | string): Point {
    const { figure, place } = this;
    return pointAt(figure.layout, series, typeof like === 'string' ? findPoint(figure, like, place) : like);
  }

  /** The series that the props allow: the named one, else all but the one that they compare with. */
  allSeries(): Series[] {
    const { figure, props, place } = this;
    const facet = props.facet === undefined ? undefined : findFacet(figure, props.facet, place);
    const otherFacet = props.toFacet === undefined ? undefined : findFacet(figure, props.toFacet, place);
    const inFacet = figure.series.filter((one) =>
      facet === undefined ? one.facet !== otherFacet : one.facet === facet,
    );
    if (props.series === undefined) {
      const other = props.toSeries === undefined ? undefined : this.seriesName(props.toSeries);
      return inFacet.filter(({ name }) => name !== other);
    }
    const name = this.seriesName(props.series);
    return facet === undefined ? inFacet.filter((one) => one.name === name) : [seriesIn(figure, name, facet)];
  }

  oneSeries(candidates = this.allSeries()): Series {
    const [first, ...others] = candidates;
    if (first && others.length === 0) return first;
    const facets = unique(candidates.map(({ facet }) => facet ?? ''));
    const [prop, things, names] =
      facets.length > 1 ? ['facet', 'panels', facets] : ['series', 'series', candidates.map(({ name }) => name ?? '')];
    throw invalidUse(
      this.place,
      `The figure ${this.name} has several ${things} (${listOf(names.map(quote))}), and this does not say which.`,
      `Add ${prop}=${quote(names[0] || '…')}.`,
    );
  }

  seriesOf(point: Point): Series {
    return seriesIn(this.figure, point.series, point.facet);
  }

  /** The points that compete in a series, whether they are shown or not. */
  contenders(series: Series): Point[] {
    return everyPoint(series).filter(({ role }) => role === 'result');
  }

  /** Whether a point competes with the other series at its x, and not with the other points of its series. */
  isAcrossSeries(of: Point): boolean {
    const { figure, props } = this;
    if (props.across !== undefined) return props.across === 'series';
    // Where a series has no second point, only one reading is left.
    return figure.layout.categories.length === 1 && of.series !== null;
  }

  /** The points that `of` must beat to be the best. */
  opponents(of: Point): Point[] {
    if (!this.isAcrossSeries(of)) return this.contenders(this.seriesOf(of)).filter((point) => point !== of);
    const others = this.figure.series.filter(({ name, facet }) => facet === of.facet && name !== of.series);
    return others.flatMap((series) => everyPoint(series).filter(({ x }) => x === of.x));
  }

  /** What a number is about: the point that `of` names, or the only one. */
  subject(): Point {
    const { figure, props, place } = this;
    const points = props.of === undefined ? everyPoint(this.oneSeries()) : this.subjects();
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
    if (this.props.of === undefined && this.props.across === 'series')
      return candidates.flatMap((series) => this.atEveryX(series));
    if (this.props.of === undefined) return candidates.flatMap((series) => this.contenders(series));
    const like = findPoint(this.figure, this.props.of, this.place);
    const holders = candidates.filter((series) => everyPoint(series).some(({ x }) => x === like.x));
    return (holders.length > 0 ? holders : candidates).map((series) => this.pointIn(series, like));
  }

  /** A series' point at each x that any series of its panel has. One that it lacks is a gap, not an exemption. */
  private atEveryX(series: Series): Point[] {
    const panel = this.figure.series.filter(({ facet }) => facet === series.facet);
    return unique(panel.flatMap((one) => this.contenders(one).map((like) => this.pointIn(series, like))));
  }

  /** The subjects of a comparison. Against another series, a point that only that one has is a gap, not an exemption. */
  comparedSubjects(): Point[] {
    const { figure, props } = this;
    const subjects = this.subjects();
    const isPointwise = props.of === undefined && props.to === undefined;
    const isByDefault = figure.spec.baseline === undefined && props.toAt === undefined && props.toFacet === undefined;
    const name = props.toSeries ?? (isByDefault ? figure.spec.baselineSeries : undefined);
    if (!isPointwise || (name === undefined && props.toFacet === undefined)) return subjects;
    const others = this.allSeries().flatMap((series) =>
      this.contenders(this.otherSeries(series, name)).map((like) => this.pointIn(series, like)),
    );
    return unique([...subjects, ...others]);
  }

  /** The series on the other side of a comparison. */
  private otherSeries({ name, facet }: Series, toSeries = this.props.toSeries): Series {
    const { figure, props, place } = this;
    return seriesIn(
      figure,
      toSeries === undefined ? name : this.seriesName(toSeries),
      props.toFacet === undefined ? facet : findFacet(figure, props.toFacet, place),
    );
  }

  /** The point that `of` is set against; null where `of` is itself the baseline. */
  counterpart(of: Point): Point | null {
    const { figure, props } = this;
    const series = this.otherSeries(this.seriesOf(of));
    const isOtherReading = props.toAt !== undefined && props.toAt !== props.at;
    let to: Point | undefined;
    if (props.to !== undefined) to = this.pointIn(series, props.to);
    else if ((props.toSeries ?? props.toFacet) !== undefined || isOtherReading) to = this.pointIn(series, of);
    else to = figure.baselines.get(of) ?? (of.rows.length > 0 ? undefined : baselineIn(figure, series)(of));
    return to && (to !== of || isOtherReading) ? to : null;
  }

  /** `of` and what it is set against, read. */
  pair(of = this.subject()): [Reading, Reading] {
    const to = this.counterpart(of);
    if (!to) {
      const fix = `Name the other side with ${this.figure.series.length > 1 ? 'to="…" or toSeries="…"' : 'to="…"'}.`;
      throw invalidUse(this.place, `This sets ${quote(of.title)} against itself.`, fix);
    }
    return this.comparable(this.read(of), this.read(to, this.props.toAt ?? this.props.at));
  }

  /** Two readings, if they are in units of one kind. */
  comparable(left: Reading, right: Reading): [Reading, Reading] {
    if (left.metric.unit === right.metric.unit || converter(left.metric.unit ?? '', right.metric.unit ?? ''))
      return [left, right];
    throw invalidUse(
      this.place,
      `${quote(left.title)} and ${quote(right.title)} are not in units of one kind.`,
      'Compare a share with a share, and a time with a time.',
    );
  }

  read(point: Point, at = this.props.at): Reading {
    const { figure, props, place } = this;
    return figure.kind.read(figure, point, { metric: props.metric, at, place });
  }
}
