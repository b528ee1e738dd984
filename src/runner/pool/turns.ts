/** Lets one job work at a time. A job that only waits gives its turn to the next. */
export class Turns {
  private last: Promise<void> = Promise.resolve();
  private end = (): void => {};

  async take<Value>(job: () => Promise<Value>): Promise<Value> {
    await this.begin();
    return job().finally(() => this.end());
  }

  /** For the job whose turn it is. */
  async standAside<Value>(awaited: Promise<Value>): Promise<Value> {
    this.end();
    return awaited.finally(() => this.begin());
  }

  private async begin(): Promise<void> {
    const earlier = this.last;
    let end = (): void => {};
    this.last = new Promise((resolve) => {
      end = resolve;
    });
    await earlier;
    this.end = end;
  }
}
