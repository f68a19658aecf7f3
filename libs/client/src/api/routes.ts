// Written by `npm run generate` from openapi.json.
/** List who did what, newest first */
export const listAudit = ['GET', '/v1/audit', 'safe'] as const;
/** List the server keys */
export const listKeys = ['GET', '/v1/keys', 'safe'] as const;
/** Create a server key */
export const createKey = ['POST', '/v1/keys', 'unsafe'] as const;
/** Revoke a server key, and the user tokens that it minted */
export const revokeKey = ['DELETE', '/v1/keys/{id}', 'safe'] as const;
/** Tell what the caller's own key may do */
export const getOwnKey = ['GET', '/v1/key', 'safe'] as const;
/** Mint a token for the user's phone or browser */
export const createToken = ['POST', '/v1/programs/{program}/users/{userId}/tokens', 'safe'] as const;
/** Check a user in. Safe to repeat */
export const checkIn = ['POST', '/v1/programs/{program}/users/{userId}/check-ins', 'safe'] as const;
/** Check in up to 1,000 users. The answers come in the same order */
export const checkInMany = ['POST', '/v1/programs/{program}/check-ins', 'safe'] as const;
/** Undo today's check-in and its daily reward. Safe to repeat */
export const undoCheckIn = ['DELETE', '/v1/programs/{program}/users/{userId}/check-ins/{day}', 'safe'] as const;
/** Read a day's state */
export const getDay = ['GET', '/v1/programs/{program}/users/{userId}/check-ins/{day}', 'safe'] as const;
/** Make up a missed day */
export const makeUp = ['POST', '/v1/programs/{program}/users/{userId}/make-ups', 'keyed'] as const;
/** Tell what bringing back the last ended streak takes */
export const quoteRepair = ['GET', '/v1/programs/{program}/users/{userId}/repair', 'safe'] as const;
/** Make up every day since the last ended streak, or none */
export const repairStreak = ['POST', '/v1/programs/{program}/users/{userId}/repairs', 'keyed'] as const;
/** Give make-up cards */
export const giveMakeUpCards = ['POST', '/v1/programs/{program}/users/{userId}/make-up-cards', 'keyed'] as const;
/** Block a user from check-ins, purchases, spends and leaderboards. Safe to repeat */
export const blockMember = ['PUT', '/v1/programs/{program}/users/{userId}/block', 'safe'] as const;
/** Lift a block. Safe to repeat */
export const unblockMember = ['DELETE', '/v1/programs/{program}/users/{userId}/block', 'safe'] as const;
/** Read a member. An unknown user reads as zeros */
export const getMember = ['GET', '/v1/programs/{program}/users/{userId}', 'safe'] as const;
/** Erase a member. Safe to repeat */
export const eraseMember = ['DELETE', '/v1/programs/{program}/users/{userId}', 'safe'] as const;
/** Read every day of a month */
export const getCalendar = ['GET', '/v1/programs/{program}/users/{userId}/calendar/{month}', 'safe'] as const;
/** Count a member's days and misses in a range, by weekday */
export const getWeekdays = ['GET', '/v1/programs/{program}/users/{userId}/weekdays', 'safe'] as const;
/** Tell how the latest streak that has ended came to its end */
export const getLastEnding = ['GET', '/v1/programs/{program}/users/{userId}/last-ending', 'safe'] as const;
/** Tell how each streak that has ended came to its end, the latest first */
export const listEndings = ['GET', '/v1/programs/{program}/users/{userId}/endings', 'safe'] as const;
/** Count the days of each month in a range */
export const getTrend = ['GET', '/v1/programs/{program}/users/{userId}/trend', 'safe'] as const;
/** Move a member to a time zone, without a check-in */
export const setTimeZone = ['PUT', '/v1/programs/{program}/users/{userId}/time-zone', 'safe'] as const;
/** Set a member's own reminder time, or turn theirs off */
export const setReminder = ['PUT', '/v1/programs/{program}/users/{userId}/reminder', 'safe'] as const;
/** Return a member to the program's reminder time */
export const resetReminder = ['DELETE', '/v1/programs/{program}/users/{userId}/reminder', 'safe'] as const;
/** Buy or grant a freeze */
export const addFreeze = ['POST', '/v1/programs/{program}/users/{userId}/freezes', 'keyed'] as const;
/** Excuse days: past ones restore a streak, and future ones pause it */
export const addExcuse = ['POST', '/v1/programs/{program}/users/{userId}/excuses', 'keyed'] as const;
/** Take an excuse back. Safe to repeat */
export const withdrawExcuse = ['DELETE', '/v1/programs/{program}/users/{userId}/excuses/{entryId}', 'safe'] as const;
/** Excuse days for every member, as after an outage */
export const excuseEveryone = ['POST', '/v1/programs/{program}/excuses', 'keyed'] as const;
/** List the excuses for everyone, newest first */
export const listProgramExcuses = ['GET', '/v1/programs/{program}/excuses', 'safe'] as const;
/** Take an excuse for everyone back. Safe to repeat */
export const withdrawProgramExcuse = ['DELETE', '/v1/programs/{program}/excuses/{excuseId}', 'safe'] as const;
/** List the streaks that a member shares with friends */
export const getSharedStreaks = ['GET', '/v1/programs/{program}/users/{userId}/shared-streaks', 'safe'] as const;
/** Read the events of the last 7 days, oldest first */
export const listEvents = ['GET', '/v1/programs/{program}/events', 'safe'] as const;
/** Create a webhook, which gets the events from now on */
export const createWebhook = ['POST', '/v1/programs/{program}/webhooks', 'unsafe'] as const;
/** List the webhooks */
export const listWebhooks = ['GET', '/v1/programs/{program}/webhooks', 'safe'] as const;
/** Change a webhook's URL and types. Its secret and its deliveries stay */
export const replaceWebhook = ['PUT', '/v1/programs/{program}/webhooks/{id}', 'safe'] as const;
/** Remove a webhook and its deliveries */
export const removeWebhook = ['DELETE', '/v1/programs/{program}/webhooks/{id}', 'safe'] as const;
/** List a webhook's deliveries, latest event first */
export const listDeliveries = ['GET', '/v1/programs/{program}/webhooks/{id}/deliveries', 'safe'] as const;
/** Send an event of the last 7 days again */
export const resendEvent = ['POST', '/v1/programs/{program}/webhooks/{id}/deliveries', 'unsafe'] as const;
/** Stream a program's days, balances or ledger */
export const exportProgram = ['GET', '/v1/programs/{program}/export', 'safe'] as const;
/** Import check-ins, or opening balances and zones, from a CSV or JSON Lines file */
export const startImport = ['POST', '/v1/programs/{program}/imports', 'upload'] as const;
/** Read all that is stored about a member */
export const exportMember = ['GET', '/v1/programs/{program}/users/{userId}/export', 'safe'] as const;
/** Join a guest's days and points into this member */
export const mergeMember = ['POST', '/v1/programs/{program}/users/{userId}/merges', 'keyed'] as const;
/** Tell what 30 check-ins in a row would pay under some settings. Stores nothing */
export const previewProgram = ['POST', '/v1/previews', 'safe'] as const;
/** List the programs */
export const listPrograms = ['GET', '/v1/programs', 'safe'] as const;
/** Remove a program and all its data */
export const removeProgram = ['DELETE', '/v1/programs/{program}', 'safe'] as const;
/** Read a program's settings */
export const getProgram = ['GET', '/v1/programs/{program}', 'safe'] as const;
/** Create a program, or replace all its settings */
export const putProgram = ['PUT', '/v1/programs/{program}', 'safe'] as const;
/** Change some of a program's settings, with a JSON merge patch */
export const patchProgram = ['PATCH', '/v1/programs/{program}', 'safe'] as const;
/** List what a program's settings have been, newest first */
export const listRevisions = ['GET', '/v1/programs/{program}/revisions', 'safe'] as const;
/** Move a sandbox's clock forward */
export const setClock = ['PUT', '/v1/programs/{program}/clock', 'safe'] as const;
/** Read a program's day, and how the stores, the outbox, the journal and the archive are */
export const getStatus = ['GET', '/v1/programs/{program}/status', 'safe'] as const;
/** Tell whether the process answers. It asks no store */
export const getLiveness = ['GET', '/health/live', 'safe'] as const;
/** Tell whether a check-in can be accepted, and how the stores are */
export const getReadiness = ['GET', '/health/ready', 'safe'] as const;
/** List the users with the most requests in the last minute, on the replica that answers */
export const listBusiestUsers = ['GET', '/v1/busiest-users', 'safe'] as const;
/** Grant or spend points */
export const changePoints = ['POST', '/v1/programs/{program}/users/{userId}/points', 'keyed'] as const;
/** Give a spend back, or take a grant back */
export const refundEntry = ['POST', '/v1/programs/{program}/users/{userId}/ledger/{entryId}/refunds', 'keyed'] as const;
/** List a member's ledger, latest first */
export const listLedger = ['GET', '/v1/programs/{program}/users/{userId}/ledger', 'safe'] as const;
/** Grant or spend points for up to 1,000 users. The answers come in the same order */
export const changePointsMany = ['POST', '/v1/programs/{program}/points', 'keyed'] as const;
/** Read the reward strip that today is in, with what each position pays this member */
export const getCycle = ['GET', '/v1/programs/{program}/users/{userId}/cycle', 'safe'] as const;
/** List the bonuses ahead, the nearest first */
export const listBonuses = ['GET', '/v1/programs/{program}/users/{userId}/bonuses', 'safe'] as const;
/** List the items that the settings name or that were ever given */
export const listItems = ['GET', '/v1/programs/{program}/items', 'safe'] as const;
/** Sum the points that came and went, by booking day */
export const getPointsReport = ['GET', '/v1/programs/{program}/stats/points', 'safe'] as const;
/** Start a job */
export const startJob = ['POST', '/v1/programs/{program}/jobs', 'unsafe'] as const;
/** List a program's jobs, newest first */
export const listJobs = ['GET', '/v1/programs/{program}/jobs', 'safe'] as const;
/** Read a job's state */
export const getJob = ['GET', '/v1/programs/{program}/jobs/{id}', 'safe'] as const;
/** List the top of a leaderboard, or rank friends among themselves */
export const getLeaderboard = ['GET', '/v1/programs/{program}/leaderboards/{board}', 'safe'] as const;
/** Read a member's exact rank */
export const getRank = ['GET', '/v1/programs/{program}/leaderboards/{board}/users/{userId}', 'safe'] as const;
/** Count the members and the new members of each day */
export const getDailyStats = ['GET', '/v1/programs/{program}/stats/daily', 'safe'] as const;
/** Count the members of any day, and of every day, in a range */
export const getActiveStats = ['GET', '/v1/programs/{program}/stats/active', 'safe'] as const;
/** Count how many of each day's new members came back */
export const getRetention = ['GET', '/v1/programs/{program}/stats/retention', 'safe'] as const;
/** Count the members with each length of current streak */
export const getStreakSpread = ['GET', '/v1/programs/{program}/stats/streaks', 'safe'] as const;
/** Create a campaign. One that is there stays as it is */
export const putCampaign = ['PUT', '/v1/programs/{program}/campaigns/{campaign}', 'safe'] as const;
/** Let a user join a campaign */
export const joinCampaign = ['PUT', '/v1/programs/{program}/users/{userId}/campaigns/{campaign}', 'safe'] as const;
/** Tell whether a user has joined a campaign */
export const getParticipation = ['GET', '/v1/programs/{program}/users/{userId}/campaigns/{campaign}', 'safe'] as const;
/** Take a user out of a campaign. Safe to repeat */
export const leaveCampaign = ['DELETE', '/v1/programs/{program}/users/{userId}/campaigns/{campaign}', 'safe'] as const;
/** Note up to 1,000 users who did an action today. Safe to repeat */
export const recordReach = ['POST', '/v1/programs/{program}/reach/{action}', 'safe'] as const;
/** Estimate the distinct users of an action, in a range and on each of its days */
export const getReach = ['GET', '/v1/programs/{program}/reach/{action}', 'safe'] as const;
/** Count a user's marked items */
export const countReadMarks = ['GET', '/v1/programs/{program}/users/{userId}/read-marks/{list}', 'safe'] as const;
/** Set and clear up to 1,000 marks each. Safe to repeat */
export const changeReadMarks = ['POST', '/v1/programs/{program}/users/{userId}/read-marks/{list}', 'safe'] as const;
/** Tell which of up to 1,000 items are marked */
export const testReadMarks = ['POST', '/v1/programs/{program}/users/{userId}/read-marks/{list}/test', 'safe'] as const;
/** Read the metrics */
export const getMetrics = ['GET', '/metrics', 'safe'] as const;
