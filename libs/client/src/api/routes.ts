// Written by `npm run generate` from openapi.json.
export const ROUTES = {
  /** List the server keys */
  listKeys: ['GET', '/v1/keys', 'safe'],
  /** Create a server key */
  createKey: ['POST', '/v1/keys', 'unsafe'],
  /** Revoke a server key, and the user tokens that it minted */
  revokeKey: ['DELETE', '/v1/keys/{id}', 'safe'],
  /** Tell what the caller's own key may do */
  getOwnKey: ['GET', '/v1/key', 'safe'],
  /** Mint a token for the user's phone or browser */
  createToken: ['POST', '/v1/programs/{program}/users/{userId}/tokens', 'safe'],
  /** Check a user in. Safe to repeat */
  checkIn: ['POST', '/v1/programs/{program}/users/{userId}/check-ins', 'safe'],
  /** Check in up to 1,000 users. The answers come in the same order */
  checkInMany: ['POST', '/v1/programs/{program}/check-ins', 'safe'],
  /** Undo today's check-in and its daily reward. Safe to repeat */
  undoCheckIn: ['DELETE', '/v1/programs/{program}/users/{userId}/check-ins/{day}', 'safe'],
  /** Read a day's state */
  getDay: ['GET', '/v1/programs/{program}/users/{userId}/check-ins/{day}', 'safe'],
  /** Make up a missed day */
  makeUp: ['POST', '/v1/programs/{program}/users/{userId}/make-ups', 'keyed'],
  /** Give make-up cards */
  giveMakeUpCards: ['POST', '/v1/programs/{program}/users/{userId}/make-up-cards', 'keyed'],
  /** Read a member. An unknown user reads as zeros */
  getMember: ['GET', '/v1/programs/{program}/users/{userId}', 'safe'],
  /** Erase a member. Safe to repeat */
  eraseMember: ['DELETE', '/v1/programs/{program}/users/{userId}', 'safe'],
  /** Read every day of a month */
  getCalendar: ['GET', '/v1/programs/{program}/users/{userId}/calendar/{month}', 'safe'],
  /** Count a member's days and misses in a range, by weekday */
  getWeekdays: ['GET', '/v1/programs/{program}/users/{userId}/weekdays', 'safe'],
  /** Tell how the latest streak that has ended came to its end */
  getLastEnding: ['GET', '/v1/programs/{program}/users/{userId}/last-ending', 'safe'],
  /** Count the days of each month in a range */
  getTrend: ['GET', '/v1/programs/{program}/users/{userId}/trend', 'safe'],
  /** Move a member to a time zone, without a check-in */
  setTimeZone: ['PUT', '/v1/programs/{program}/users/{userId}/time-zone', 'safe'],
  /** Buy or grant a freeze */
  addFreeze: ['POST', '/v1/programs/{program}/users/{userId}/freezes', 'keyed'],
  /** Excuse days: past ones restore a streak, and future ones pause it */
  addExcuse: ['POST', '/v1/programs/{program}/users/{userId}/excuses', 'keyed'],
  /** Take an excuse back. Safe to repeat */
  withdrawExcuse: ['DELETE', '/v1/programs/{program}/users/{userId}/excuses/{entryId}', 'safe'],
  /** Read the reward strip that today is in */
  getCycle: ['GET', '/v1/programs/{program}/users/{userId}/cycle', 'safe'],
  /** Grant or spend points */
  changePoints: ['POST', '/v1/programs/{program}/users/{userId}/points', 'keyed'],
  /** List a member's ledger, latest day first */
  listLedger: ['GET', '/v1/programs/{program}/users/{userId}/ledger', 'safe'],
  /** Create a campaign. One that is there stays as it is */
  putCampaign: ['PUT', '/v1/programs/{program}/campaigns/{campaign}', 'safe'],
  /** Let a user join a campaign */
  joinCampaign: ['PUT', '/v1/programs/{program}/users/{userId}/campaigns/{campaign}', 'safe'],
  /** Tell whether a user has joined a campaign */
  getParticipation: ['GET', '/v1/programs/{program}/users/{userId}/campaigns/{campaign}', 'safe'],
  /** Take a user out of a campaign. Safe to repeat */
  leaveCampaign: ['DELETE', '/v1/programs/{program}/users/{userId}/campaigns/{campaign}', 'safe'],
  /** Note up to 1,000 users who did an action today. Safe to repeat */
  recordReach: ['POST', '/v1/programs/{program}/reach/{action}', 'safe'],
  /** Estimate the distinct users of an action, in a range and on each of its days */
  getReach: ['GET', '/v1/programs/{program}/reach/{action}', 'safe'],
  /** Count a user's marked items */
  countReadMarks: ['GET', '/v1/programs/{program}/users/{userId}/read-marks/{list}', 'safe'],
  /** Set and clear up to 1,000 marks each. Safe to repeat */
  changeReadMarks: ['POST', '/v1/programs/{program}/users/{userId}/read-marks/{list}', 'safe'],
  /** Tell which of up to 1,000 items are marked */
  testReadMarks: ['POST', '/v1/programs/{program}/users/{userId}/read-marks/{list}/test', 'safe'],
  /** Read the events of the last 7 days, oldest first */
  listEvents: ['GET', '/v1/programs/{program}/events', 'safe'],
  /** Create a webhook, which gets the events from now on */
  createWebhook: ['POST', '/v1/programs/{program}/webhooks', 'unsafe'],
  /** List the webhooks */
  listWebhooks: ['GET', '/v1/programs/{program}/webhooks', 'safe'],
  /** Change a webhook's URL and types. Its secret and its deliveries stay */
  replaceWebhook: ['PUT', '/v1/programs/{program}/webhooks/{id}', 'safe'],
  /** Remove a webhook and its deliveries */
  removeWebhook: ['DELETE', '/v1/programs/{program}/webhooks/{id}', 'safe'],
  /** List a webhook's deliveries, latest event first */
  listDeliveries: ['GET', '/v1/programs/{program}/webhooks/{id}/deliveries', 'safe'],
  /** Send an event of the last 7 days again */
  resendEvent: ['POST', '/v1/programs/{program}/webhooks/{id}/deliveries', 'unsafe'],
  /** Stream a program's days, balances or ledger */
  exportProgram: ['GET', '/v1/programs/{program}/export', 'safe'],
  /** Import check-ins, or opening balances and zones, from a CSV or JSON Lines file */
  startImport: ['POST', '/v1/programs/{program}/imports', 'unsafe'],
  /** Start a job */
  startJob: ['POST', '/v1/programs/{program}/jobs', 'unsafe'],
  /** List a program's jobs, newest first */
  listJobs: ['GET', '/v1/programs/{program}/jobs', 'safe'],
  /** Read a job's state */
  getJob: ['GET', '/v1/programs/{program}/jobs/{id}', 'safe'],
  /** Read all that is stored about a member */
  exportMember: ['GET', '/v1/programs/{program}/users/{userId}/export', 'safe'],
  /** Tell what 30 check-ins in a row would pay under some settings. Stores nothing */
  previewProgram: ['POST', '/v1/previews', 'safe'],
  /** List the programs */
  listPrograms: ['GET', '/v1/programs', 'safe'],
  /** Create a program, or replace its settings */
  putProgram: ['PUT', '/v1/programs/{program}', 'safe'],
  /** Read a program's settings */
  getProgram: ['GET', '/v1/programs/{program}', 'safe'],
  /** Remove a program and all its data */
  removeProgram: ['DELETE', '/v1/programs/{program}', 'safe'],
  /** Move a sandbox's clock forward */
  setClock: ['PUT', '/v1/programs/{program}/clock', 'safe'],
  /** Tell whether the process answers. It asks no store */
  getLiveness: ['GET', '/health/live', 'safe'],
  /** Tell whether a check-in can be accepted, and how the stores are */
  getReadiness: ['GET', '/health/ready', 'safe'],
  /** List the users with the most requests in the last minute, on the replica that answers */
  listBusiestUsers: ['GET', '/v1/busiest-users', 'safe'],
  /** Read a program's day, and how the stores, the outbox, the journal and the archive are */
  getStatus: ['GET', '/v1/programs/{program}/status', 'safe'],
  /** List the top of a leaderboard, or rank friends among themselves */
  getLeaderboard: ['GET', '/v1/programs/{program}/leaderboards/{board}', 'safe'],
  /** Read a member's exact rank */
  getRank: ['GET', '/v1/programs/{program}/leaderboards/{board}/users/{userId}', 'safe'],
  /** Count the members and the new members of each day */
  getDailyStats: ['GET', '/v1/programs/{program}/stats/daily', 'safe'],
  /** Count the members of any day, and of every day, in a range */
  getActiveStats: ['GET', '/v1/programs/{program}/stats/active', 'safe'],
  /** Count how many of each day's new members came back */
  getRetention: ['GET', '/v1/programs/{program}/stats/retention', 'safe'],
  /** Count the members with each length of current streak */
  getStreakSpread: ['GET', '/v1/programs/{program}/stats/streaks', 'safe'],
  /** Read the metrics */
  getMetrics: ['GET', '/metrics', 'safe'],
} as const;
