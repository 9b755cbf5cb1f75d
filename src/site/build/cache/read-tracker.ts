import type { Page } from '../../../model/page.ts';
import type { SiteContext } from '../../context.ts';
import { shortened } from './digest.ts';
import { fingerprinter, OPAQUE, type StandIn } from './fingerprint.ts';

/** One thing that a site's files can read: a field, a whole map or set, or one entry of it. */
export interface Input {
  name: string;
  /** Null for an entry that is not there. */
  fingerprint: string | null;
}

type Fingerprint = (value: unknown) => string;
type Collection = Map<unknown, unknown> | Set<unknown>;

/** These read nothing but their arguments and the context, and keep nothing of the context between calls. */
const PURE_FUNCTIONS = new Set(['site.href', 'site.resolve', 'site.nodesOf', 'evaluation.recordOf']);
/** With this a file can be read from the disk, unseen. */
const HUB_FOLDER = 'hub.root';
const WHOLE_READS = ['keys', 'values', 'entries', 'forEach', Symbol.iterator] as const;

/** The fields that say which page it is. */
const ADDRESS = ['file', 'route', 'kind'] as const;

/**
 * Notes what each file of a site reads of the context while it is made. It finds the fields by itself, so that a new
 * one is tracked without a word here. It puts getters on the context, which after that serves this one build.
 */
export class ReadTracker {
  readonly fingerprint: Fingerprint;
  readonly #inputs = new Map<string, Input>();
  /** A field that is absent cannot be watched, so every file depends on which there are. */
  readonly #fields: Input;
  #reads = new Set<Input>();

  constructor(site: SiteContext, standIn: StandIn) {
    const { evaluation, hub, navigation } = site;
    const pages = new Set<object>(hub.pages);
    this.fingerprint = fingerprinter(standIn);
    // Every page shows the navigation. There a page counts by its address, until more of it is read.
    const inOutline = fingerprinter((value) =>
      pages.has(value) ? [ADDRESS.map((key) => (value as Page)[key]), Object.keys(value)] : standIn(value),
    );
    const records = new Map<object, string>([
      [site, 'site'],
      [evaluation, 'evaluation'],
      [hub, 'hub'],
      [navigation, 'navigation'],
    ]);
    this.#fields = this.#add('fields', this.fingerprint([...records.keys()].map(Object.keys)));
    // All is fingerprinted before any of it is watched.
    const watches = [
      ...[...records].flatMap(([record, owner]) =>
        Object.entries(record)
          .filter(([, value]) => !records.has(value))
          .map(([key]) =>
            this.#field(record, key, `${owner}.${key}`, record === navigation ? inOutline : this.fingerprint),
          ),
      ),
      ...hub.pages.map((page) => this.#details(page)),
    ];
    for (const watch of watches) watch();
  }

  /** The same input in this build, if it is as it was. */
  unchanged({ name, fingerprint }: Input): Input | null {
    const now = this.#inputs.get(name) ?? this.#add(name, null);
    return now.fingerprint === fingerprint ? now : null;
  }

  /** What `make` gives, and what it read. Calls must not overlap. */
  async track<T>(make: () => Promise<T>): Promise<[T, Input[]]> {
    this.#reads = new Set([this.#fields]);
    return [await make(), [...this.#reads]];
  }

  #add(name: string, fingerprint: string | null): Input {
    // Two keys with the same content count as one.
    const input = this.#inputs.get(name) ?? { name, fingerprint: null };
    if (fingerprint !== null) input.fingerprint = shortened((input.fingerprint ?? '') + fingerprint);
    this.#inputs.set(name, input);
    return input;
  }

  #watch(owner: object, key: string, value: unknown, input: Input): void {
    const get = (): unknown => {
      this.#reads.add(input);
      return value;
    };
    Object.defineProperty(owner, key, { get, enumerable: true, configurable: true });
  }

  #watchCalls(owner: object, key: string | symbol, inputOf: (argument: unknown) => Input): void {
    const original = Reflect.get(owner, key);
    const value = (...args: unknown[]): unknown => {
      this.#reads.add(inputOf(args[0]));
      return original.apply(owner, args);
    };
    if (original) Object.defineProperty(owner, key, { value, configurable: true });
  }

  #details(page: Page): () => void {
    const whole = this.#add(`page ${page.file}`, this.fingerprint(page));
    const title = this.#add(`title ${page.file}`, this.fingerprint(page.title));
    return () => {
      for (const [key, value] of Object.entries(page))
        if (!ADDRESS.some((one) => one === key)) this.#watch(page, key, value, key === 'title' ? title : whole);
    };
  }

  #field(record: object, key: string, name: string, fingerprint: Fingerprint): () => void {
    const value: unknown = Reflect.get(record, key);
    if (value instanceof Map || value instanceof Set) return this.#collection(value, name, fingerprint);
    if (PURE_FUNCTIONS.has(name)) return () => {};
    const isOpaque = typeof value === 'function' || name === HUB_FOLDER;
    const input = this.#add(name, fingerprint(isOpaque ? OPAQUE : value));
    return () =>
      typeof value === 'function' ? this.#watchCalls(record, key, () => input) : this.#watch(record, key, value, input);
  }

  #collection(collection: Collection, name: string, fingerprint: Fingerprint): () => void {
    const nameOf = (key: unknown): string => `${name} ${shortened(fingerprint(key))}`;
    const entries = new Map<unknown, Input>();
    for (const [key, value] of collection.entries()) entries.set(key, this.#add(nameOf(key), fingerprint(value)));
    const whole = this.#add(name, [...entries.values()].map((entry) => `${entry.name} ${entry.fingerprint}`).join());
    return () => {
      // A collection that is filled while files are made holds what other files have read.
      const filled = this.#add(`${name}.filled`, fingerprint(OPAQUE));
      const { size } = collection;
      const isFilled = (): boolean => Reflect.get(Object.getPrototypeOf(collection), 'size', collection) !== size;
      const entryOf = (key: unknown): Input =>
        isFilled() ? filled : (entries.get(key) ?? this.#add(nameOf(key), null));
      for (const method of ['get', 'has']) this.#watchCalls(collection, method, entryOf);
      for (const method of WHOLE_READS) this.#watchCalls(collection, method, () => (isFilled() ? filled : whole));
      const counted = this.#add(`${name}.size`, String(size));
      const get = (): number => {
        this.#reads.add(isFilled() ? filled : counted);
        return Reflect.get(Object.getPrototypeOf(collection), 'size', collection);
      };
      Object.defineProperty(collection, 'size', { get, configurable: true });
    };
  }
}
