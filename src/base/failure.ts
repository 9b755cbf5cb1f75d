/** A problem that has no place in a hub, such as a port in use. The command ends with status 1. */
export class Failure extends Error {
  /** What to do about it. */
  readonly fix: string;

  constructor(message: string, fix: string) {
    super(message);
    this.fix = fix;
  }
}

/** The command was called wrongly, and ends with status 2. */
export class UsageError extends Failure {}
