const BAR_WIDTH = 30;
/** In a log, a line for each such step. */
const PERCENT_PER_LINE = 10;

/** Shows progress on stderr: a bar on a terminal, and a few lines anywhere else. */
export class ProgressDisplay {
  private shownStep = 0;
  private isLineOpen = false;

  constructor(
    private readonly label: string,
    private readonly stream: NodeJS.WriteStream = process.stderr,
  ) {}

  /** From 0 to 1. */
  show(progress: number): void {
    const percent = Math.floor(100 * progress);
    const step = Math.floor(percent / PERCENT_PER_LINE);
    if (this.stream.isTTY) {
      const bar = '#'.repeat(Math.round(BAR_WIDTH * progress)).padEnd(BAR_WIDTH, '.');
      this.stream.write(`\r${this.label} [${bar}] ${String(percent).padStart(3)}%`);
      this.isLineOpen = true;
    } else if (step !== this.shownStep) {
      this.stream.write(`${this.label} ${percent}%\n`);
    }
    this.shownStep = step;
  }

  /** Call it before writing anything else. */
  endLine(): void {
    if (this.isLineOpen) this.stream.write('\n');
    this.isLineOpen = false;
  }
}
