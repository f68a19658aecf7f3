const NAMES =
  'ada bo chen dara emre fang gita hugo ines jun kofi lena ming nora omar ping rui sara tao uma wei yara'.split(' ');

interface Resident {
  readonly userId: string;
  readonly joinsOn: number;
  readonly leavesOn: number;
  /** The chance of a check-in on the day after one. */
  readonly habit: number;
  cameYesterday: boolean;
}

/** Made-up users who join, keep a habit more or less well, and drift away. The same on every run. */
export class Town {
  private seed = 20_270_101;
  private readonly residents: Resident[];

  constructor(size: number, days: number) {
    this.residents = Array.from({ length: size }, (_, index) => {
      const isFounder = index < NAMES.length;
      const joinsOn = isFounder ? Math.floor(this.random() * days * 0.2) : Math.floor(Math.sqrt(this.random()) * days);
      const stay = isFounder || this.random() < 0.45 ? days : Math.ceil(this.random() ** 2 * 30);
      const userId = `${NAMES[index % NAMES.length] ?? ''}${isFounder ? '' : index}`;
      const habit = (isFounder ? 0.9 : 0.55) + this.random() * (isFounder ? 0.09 : 0.43);
      return { userId, joinsOn, leavesOn: joinsOn + stay, habit, cameYesterday: false };
    });
  }

  /** Call it for each day in turn. `returners` are those of `visitors` who had missed the day before. */
  live(day: number, isWeekend: boolean): { visitors: string[]; returners: string[] } {
    const [visitors, returners]: [string[], string[]] = [[], []];
    for (const resident of this.residents) {
      const { userId, joinsOn, leavesOn, habit, cameYesterday } = resident;
      const chance = (cameYesterday ? habit : habit - 0.3) - (isWeekend ? (1 - habit) / 2 : 0);
      resident.cameYesterday = day === joinsOn || (day > joinsOn && day < leavesOn && this.random() < chance);
      if (resident.cameYesterday) visitors.push(userId);
      if (resident.cameYesterday && !cameYesterday && day > joinsOn) returners.push(userId);
    }
    return { visitors, returners };
  }

  /** Park and Miller's generator. */
  private random(): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed / 2_147_483_647;
  }
}
