import { Installation } from '@daymark/database';
import { Injectable, Logger } from '@nestjs/common';

/** A copy of the database has the original's webhooks, whose receivers could not tell its events from real ones. */
@Injectable()
export class LiveCheck {
  private readonly logger = new Logger('Webhooks');
  private wasLive = true;

  constructor(private readonly installation: Installation) {}

  async maySend(): Promise<boolean> {
    const isLive = await this.installation.isLive();
    if (this.wasLive && !isLive) {
      this.logger.warn(
        'This database is a copy, so its webhooks wait. If it is the live one, run `daymark mark-live`.',
      );
    }
    this.wasLive = isLive;
    return isLive;
  }
}
