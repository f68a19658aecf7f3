// Written by `npm run generate` from openapi.json.
export interface paths {
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List who did what, newest first */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the server keys */
        get: operations["listKeys"];
        put?: never;
        /** Create a server key */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a server key, and the user tokens that it minted */
        delete: operations["revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell what the caller's own key may do */
        get: operations["getOwnKey"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mint a token for the user's phone or browser */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/check-ins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check a user in. Safe to repeat */
        post: operations["checkIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/check-ins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check in up to 1,000 users. The answers come in the same order */
        post: operations["checkInMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/check-ins/{day}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a day's state */
        get: operations["getDay"];
        put?: never;
        post?: never;
        /** Undo today's check-in and its daily reward. Safe to repeat */
        delete: operations["undoCheckIn"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/make-ups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make up a missed day */
        post: operations["makeUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/repair": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell what bringing back the last ended streak takes */
        get: operations["quoteRepair"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/repairs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make up every day since the last ended streak, or none */
        post: operations["repairStreak"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/make-up-cards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give make-up cards */
        post: operations["giveMakeUpCards"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/block": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Block a user from check-ins, purchases, spends and leaderboards. Safe to repeat */
        put: operations["blockMember"];
        post?: never;
        /** Lift a block. Safe to repeat */
        delete: operations["unblockMember"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a member. An unknown user reads as zeros */
        get: operations["getMember"];
        put?: never;
        post?: never;
        /** Erase a member. Safe to repeat */
        delete: operations["eraseMember"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/calendar/{month}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read every day of a month */
        get: operations["getCalendar"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/weekdays": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count a member's days and misses in a range, by weekday */
        get: operations["getWeekdays"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/last-ending": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell how the latest streak that has ended came to its end */
        get: operations["getLastEnding"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/endings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell how each streak that has ended came to its end, the latest first */
        get: operations["listEndings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/trend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the days of each month in a range */
        get: operations["getTrend"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/time-zone": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Move a member to a time zone, without a check-in */
        put: operations["setTimeZone"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/reminder": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set a member's own reminder time, or turn theirs off */
        put: operations["setReminder"];
        post?: never;
        /** Return a member to the program's reminder time */
        delete: operations["resetReminder"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/freezes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Buy or grant a freeze */
        post: operations["addFreeze"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/excuses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Excuse days: past ones restore a streak, and future ones pause it */
        post: operations["addExcuse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/excuses/{entryId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Take an excuse back. Safe to repeat */
        delete: operations["withdrawExcuse"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/excuses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the excuses for everyone, newest first */
        get: operations["listProgramExcuses"];
        put?: never;
        /** Excuse days for every member, as after an outage */
        post: operations["excuseEveryone"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/excuses/{excuseId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Take an excuse for everyone back. Safe to repeat */
        delete: operations["withdrawProgramExcuse"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/shared-streaks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the streaks that a member shares with friends */
        get: operations["getSharedStreaks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the events of the last 7 days, oldest first */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the webhooks */
        get: operations["listWebhooks"];
        put?: never;
        /** Create a webhook, which gets the events from now on */
        post: operations["createWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change a webhook's URL and types. Its secret and its deliveries stay */
        put: operations["replaceWebhook"];
        post?: never;
        /** Remove a webhook and its deliveries */
        delete: operations["removeWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a webhook's deliveries, latest event first */
        get: operations["listDeliveries"];
        put?: never;
        /** Send an event of the last 7 days again */
        post: operations["resendEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Stream a program's days, balances or ledger */
        get: operations["exportProgram"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Import check-ins, or opening balances and zones, from a CSV or JSON Lines file */
        post: operations["startImport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read all that is stored about a member */
        get: operations["exportMember"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/merges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join a guest's days and points into this member */
        post: operations["mergeMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tell what 30 check-ins in a row would pay under some settings. Stores nothing */
        post: operations["previewProgram"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the programs */
        get: operations["listPrograms"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a program's settings */
        get: operations["getProgram"];
        /** Create a program, or replace all its settings */
        put: operations["putProgram"];
        post?: never;
        /** Remove a program and all its data */
        delete: operations["removeProgram"];
        options?: never;
        head?: never;
        /** Change some of a program's settings, with a JSON merge patch */
        patch: operations["patchProgram"];
        trace?: never;
    };
    "/v1/programs/{program}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what a program's settings have been, newest first */
        get: operations["listRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/clock": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Move a sandbox's clock forward */
        put: operations["setClock"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a program's day, and how the stores, the outbox, the journal and the archive are */
        get: operations["getStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell whether the process answers. It asks no store */
        get: operations["getLiveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell whether a check-in can be accepted, and how the stores are */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/busiest-users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the users with the most requests in the last minute, on the replica that answers */
        get: operations["listBusiestUsers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/points": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Grant or spend points */
        post: operations["changePoints"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/ledger/{entryId}/refunds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a spend back, or take a grant back */
        post: operations["refundEntry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/ledger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a member's ledger, latest first */
        get: operations["listLedger"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/points": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Grant or spend points for up to 1,000 users. The answers come in the same order */
        post: operations["changePointsMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/cycle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the reward strip that today is in, with what each position pays this member */
        get: operations["getCycle"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/bonuses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the bonuses ahead, the nearest first */
        get: operations["listBonuses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the items that the settings name or that were ever given */
        get: operations["listItems"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/stats/points": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Sum the points that came and went, by booking day */
        get: operations["getPointsReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a program's jobs, newest first */
        get: operations["listJobs"];
        put?: never;
        /** Start a job */
        post: operations["startJob"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/jobs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a job's state */
        get: operations["getJob"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/leaderboards/{board}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the top of a leaderboard, or rank friends among themselves */
        get: operations["getLeaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/leaderboards/{board}/users/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a member's exact rank */
        get: operations["getRank"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/stats/daily": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the members and the new members of each day */
        get: operations["getDailyStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/stats/active": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the members of any day, and of every day, in a range */
        get: operations["getActiveStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/stats/retention": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count how many of each day's new members came back */
        get: operations["getRetention"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/stats/streaks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the members with each length of current streak */
        get: operations["getStreakSpread"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/campaigns/{campaign}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Create a campaign. One that is there stays as it is */
        put: operations["putCampaign"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/campaigns/{campaign}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell whether a user has joined a campaign */
        get: operations["getParticipation"];
        /** Let a user join a campaign */
        put: operations["joinCampaign"];
        post?: never;
        /** Take a user out of a campaign. Safe to repeat */
        delete: operations["leaveCampaign"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/reach/{action}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Estimate the distinct users of an action, in a range and on each of its days */
        get: operations["getReach"];
        put?: never;
        /** Note up to 1,000 users who did an action today. Safe to repeat */
        post: operations["recordReach"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/read-marks/{list}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count a user's marked items */
        get: operations["countReadMarks"];
        put?: never;
        /** Set and clear up to 1,000 marks each. Safe to repeat */
        post: operations["changeReadMarks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/programs/{program}/users/{userId}/read-marks/{list}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tell which of up to 1,000 items are marked */
        post: operations["testReadMarks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the metrics */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description Each action has further fields of its own. */
        AuditRecord: {
            /**
             * Format: date-time
             * @description In real time, also for a sandbox.
             */
            at: string;
            /** @description The name of the caller's key. */
            by: string;
            /** @enum {string} */
            action: "program.created" | "program.removed" | "settings.changed" | "key.created" | "key.revoked" | "webhook.created" | "webhook.changed" | "webhook.removed" | "job.started" | "import.started" | "export.started" | "excuse.created" | "excuse.withdrawn" | "entry.refunded" | "member.exported" | "member.blocked" | "member.unblocked" | "member.merged" | "member.erased";
            program?: string;
            /** @description Gone once the member is erased. */
            userId?: string;
        } & {
            [key: string]: unknown;
        };
        AuditList: {
            items: components["schemas"]["AuditRecord"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        ServerKey: {
            id: string;
            name: string;
            /**
             * @description `manage` is `full` with settings, jobs and webhooks. `support` reads and excuses.
             * @enum {string}
             */
            access: "manage" | "full" | "support" | "read";
            programs: string[] | null;
            maxGrant: number | null;
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        KeyList: {
            items: components["schemas"]["ServerKey"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        /**
         * @example {
         *       "name": "shop",
         *       "access": "full",
         *       "programs": [
         *         "daily"
         *       ]
         *     }
         */
        KeyBody: {
            /** @description The ledger shows it beside what the key did. */
            name: string;
            /**
             * @description `manage` is `full` with settings, jobs and webhooks. `support` reads and excuses.
             * @default full
             * @enum {string}
             */
            access?: "manage" | "full" | "support" | "read";
            /**
             * @description The programs that the key is limited to. Null allows all.
             * @default null
             */
            programs?: string[] | null;
            /**
             * @description The most points that the key may give at a time. With it, a `support` key may give.
             * @default null
             */
            maxGrant?: number | null;
            /** @description When the key and its user tokens stop working. */
            expiresAt?: string | null;
        };
        NewKeyAnswer: {
            id: string;
            name: string;
            /**
             * @description `manage` is `full` with settings, jobs and webhooks. `support` reads and excuses.
             * @enum {string}
             */
            access: "manage" | "full" | "support" | "read";
            programs: string[] | null;
            maxGrant: number | null;
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown only this once. */
            key: string;
        };
        OwnKeyAnswer: {
            name: string;
            permissions: ("public" | "user:read" | "user:protect" | "user:write" | "key" | "server:read" | "server:export" | "server:excuse" | "server:grant" | "server:write" | "server:manage" | "admin")[];
            /** @description The ids of the programs that exist and that the key may use. */
            programs: string[];
            maxGrant: number | null;
            expiresAt: string | null;
        };
        /**
         * @example {
         *       "ttlSeconds": 3600
         *     }
         */
        TokenBody: {
            /**
             * @description Its life, on the program's clock.
             * @default 3600
             */
            ttlSeconds?: number;
            /**
             * @description Must be true if the key has read or support access.
             * @default false
             */
            readOnly?: boolean;
            /** @description Multiplies the daily reward, which is then rounded down. */
            multiplier?: number;
            /** @description The users whom it may name for shared streaks and the friends' leaderboard. */
            friends?: (string | number)[];
        };
        TokenAnswer: {
            token: string;
            /** Format: date-time */
            expiresAt: string;
        };
        /**
         * @example {
         *       "timeZone": "Asia/Shanghai"
         *     }
         */
        CheckInBody: {
            /**
             * @description Becomes the member's zone. With an `at` that is over five minutes old, it dates that instant, and becomes the zone only of a member who has none.
             * @example Asia/Shanghai
             */
            timeZone?: string;
            /**
             * Format: date-time
             * @description When the user checked in, if that was earlier.
             */
            at?: string;
            /** @description Multiplies the daily reward, which is then rounded down. */
            multiplier?: number;
        };
        Member: {
            userId: string;
            timeZone: string;
            /** Format: date */
            today: string;
            checkedInToday: boolean;
            /** Format: date-time */
            nextDayAt: string;
            /** @description Null for a user who has never checked in. */
            firstDay: string | null;
            streak: {
                current: number;
                longest: number;
                /** @description When the streak ends without another check-in, freezes and excused days counted. Null at 0, and if the program ends first. */
                expiresAt: string | null;
            };
            /** @description Where the streak goes by weeks or months: today's period, the days that it needs, and those that it has. */
            goal: {
                /** Format: date */
                from: string;
                /** Format: date */
                to: string;
                days: number;
                done: number;
            } | null;
            totalDays: number;
            monthDays: number;
            freezes: number;
            makeUpCards: number;
            /** @description In this month. */
            makeUpsLeft: number;
            /** @description The member's own time, else the program's. Null: no reminder. */
            remindAt: string | null;
            points: number;
            /** @description A blocked member cannot check in, buy or spend, and is on no leaderboard. */
            blocked: boolean;
            /** @description The points that expire next. */
            expiring: {
                points: number;
                /**
                 * Format: date
                 * @description The last day on which they can be used.
                 */
                on: string;
            } | null;
        };
        AlreadyCheckedInAnswer: {
            /** @constant */
            status: "already_checked_in";
            /** Format: date */
            day: string;
            /** @description What the day gave. While MySQL is away, it lacks `parts` if the day gave more than points, and is absent unless the day is the member's latest. */
            reward?: {
                points: number;
                readonly parts?: {
                    /** @enum {string} */
                    kind: "daily" | "milestone" | "monthly" | "outage" | "item" | "weekly";
                    points: number;
                    item?: string;
                    freezes?: number;
                    makeUpCards?: number;
                }[];
            };
            member: components["schemas"]["Member"];
        };
        CheckedInAnswer: {
            /** @constant */
            status: "checked_in";
            /** Format: date */
            day: string;
            reward: {
                points: number;
                readonly parts: {
                    /** @enum {string} */
                    kind: "daily" | "milestone" | "monthly" | "outage" | "item" | "weekly";
                    points: number;
                    item?: string;
                    freezes?: number;
                    makeUpCards?: number;
                }[];
            };
            member: components["schemas"]["Member"];
        };
        QueuedAnswer: {
            /** @constant */
            status: "queued";
            /**
             * Format: date-time
             * @description The instant for which it will count.
             */
            at: string;
        };
        /**
         * @example {
         *       "items": [
         *         {
         *           "userId": "ann"
         *         },
         *         {
         *           "userId": "bob"
         *         }
         *       ]
         *     }
         */
        BatchBody: {
            items: {
                /**
                 * @description Becomes the member's zone. With an `at` that is over five minutes old, it dates that instant, and becomes the zone only of a member who has none.
                 * @example Asia/Shanghai
                 */
                timeZone?: string;
                /**
                 * Format: date-time
                 * @description When the user checked in, if that was earlier.
                 */
                at?: string;
                /** @description Multiplies the daily reward, which is then rounded down. */
                multiplier?: number;
                userId: string | number;
            }[];
        };
        BatchAnswer: {
            items: ({
                /** @constant */
                status: "checked_in";
                /** Format: date */
                day: string;
                reward: {
                    points: number;
                    readonly parts: {
                        /** @enum {string} */
                        kind: "daily" | "milestone" | "monthly" | "outage" | "item" | "weekly";
                        points: number;
                        item?: string;
                        freezes?: number;
                        makeUpCards?: number;
                    }[];
                };
                member: components["schemas"]["Member"];
            } | {
                /** @constant */
                status: "already_checked_in";
                /** Format: date */
                day: string;
                /** @description What the day gave. While MySQL is away, it lacks `parts` if the day gave more than points, and is absent unless the day is the member's latest. */
                reward?: {
                    points: number;
                    readonly parts?: {
                        /** @enum {string} */
                        kind: "daily" | "milestone" | "monthly" | "outage" | "item" | "weekly";
                        points: number;
                        item?: string;
                        freezes?: number;
                        makeUpCards?: number;
                    }[];
                };
                member: components["schemas"]["Member"];
            } | {
                /** @constant */
                status: "queued";
                /**
                 * Format: date-time
                 * @description The instant for which it will count.
                 */
                at: string;
            } | {
                /** @constant */
                status: "refused";
                /** @description Stable: branch on this. */
                code: string;
                /** @description The message's figures and names. */
                params?: {
                    [key: string]: string | number;
                };
                detail: string;
            })[];
        };
        /**
         * @example {
         *       "day": "2027-03-01",
         *       "payWith": "points"
         *     }
         */
        MakeUpBody: {
            /** Format: date */
            day: string;
            /**
             * @description `external`: the app has charged its own wallet.
             * @default points
             * @enum {string}
             */
            payWith?: "points" | "card" | "external";
            /**
             * @description No price, window or quota.
             * @default false
             */
            free?: boolean;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
            /** @description The price that the member was shown. Another one gets 409 `price_changed`. */
            price?: number;
            /** @description Shown in the ledger. */
            reason?: string;
        };
        Entry: {
            /** @description Unique among all members, and the same in the ledger and in events. */
            id: string;
            /** @enum {string} */
            kind: "daily" | "milestone" | "monthly" | "outage" | "item" | "weekly" | "grant" | "spend" | "freeze" | "make_up" | "make_up_cards" | "excuse" | "excuse_withdrawn" | "undo" | "zone_move" | "opening" | "adjustment" | "refund" | "revoke" | "expiry" | "merge" | "block" | "unblock";
            points: number;
            /** Format: date */
            day: string;
            /** @description A user token never sees a block's. */
            reason?: string;
            /** @description For staff. A user token never sees it. */
            note?: string;
            item?: string;
            freezes?: number;
            makeUpCards?: number;
            /** @description A daily reward's multiplier, boost included, unless it is 1. */
            multiplier?: number;
            /**
             * Format: date-time
             * @description When it was booked, to the second. An old daily reward may lack it, and is then booked on its `day`.
             */
            at?: string;
            /** @description The name of the key that asked for it. A user token never sees it. */
            by?: string;
            /**
             * Format: date
             * @description The first day that an excuse or a move excuses, or that a repair makes up.
             */
            from?: string;
            /** Format: date */
            to?: string;
            /** @description Where a move went. */
            timeZone?: string;
            /** @enum {string} */
            payWith?: "points" | "card" | "external" | "free";
            /** @description The id of the entry that a refund or a revoke is for. */
            of?: string;
            /** @description The other member of a merge. */
            user?: string;
            /** @description How many make-up cards were given, or days repaired. */
            count?: number;
        };
        EntryAnswer: {
            entry: components["schemas"]["Entry"];
            member: components["schemas"]["Member"];
        };
        RepairQuote: {
            /** @description The missed days between the last ended streak and now. */
            days: string[];
            price: number;
            /** @description The streak afterwards. */
            streak: number;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        /**
         * @example {
         *       "payWith": "points"
         *     }
         */
        RepairBody: {
            /**
             * @description `external`: the app has charged its own wallet.
             * @default points
             * @enum {string}
             */
            payWith?: "points" | "card" | "external";
            /**
             * @description No price, window or quota.
             * @default false
             */
            free?: boolean;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
            /** @description The price that the member was shown. Another one gets 409 `price_changed`. */
            price?: number;
            /** @description Shown in the ledger. */
            reason?: string;
        };
        /**
         * @example {
         *       "count": 1
         *     }
         */
        CardsBody: {
            count: number;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
        };
        /**
         * @example {
         *       "reason": "Checks in by script"
         *     }
         */
        BlockBody: {
            /** @description Shown in the ledger, but not to a user token. */
            reason: string;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
        };
        MemberAnswer: {
            userId: string;
            timeZone: string;
            /** Format: date */
            today: string;
            checkedInToday: boolean;
            /** Format: date-time */
            nextDayAt: string;
            /** @description Null for a user who has never checked in. */
            firstDay: string | null;
            streak: {
                current: number;
                longest: number;
                /** @description When the streak ends without another check-in, freezes and excused days counted. Null at 0, and if the program ends first. */
                expiresAt: string | null;
            };
            /** @description Where the streak goes by weeks or months: today's period, the days that it needs, and those that it has. */
            goal: {
                /** Format: date */
                from: string;
                /** Format: date */
                to: string;
                days: number;
                done: number;
            } | null;
            totalDays: number;
            monthDays: number;
            freezes: number;
            makeUpCards: number;
            /** @description In this month. */
            makeUpsLeft: number;
            /** @description The member's own time, else the program's. Null: no reminder. */
            remindAt: string | null;
            points: number;
            /** @description A blocked member cannot check in, buy or spend, and is on no leaderboard. */
            blocked: boolean;
            /** @description The points that expire next. */
            expiring: {
                points: number;
                /**
                 * Format: date
                 * @description The last day on which they can be used.
                 */
                on: string;
            } | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        DayAnswer: {
            /** Format: date */
            day: string;
            /** @enum {string} */
            state: "checked" | "made_up" | "frozen" | "excused" | "missed" | "open";
            /**
             * @description On an open day that needs no check-in.
             * @constant
             */
            willBeExcused?: true;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        CalendarAnswer: {
            month: string;
            count: number;
            days: {
                /** Format: date */
                day: string;
                /** @enum {string} */
                state: "checked" | "made_up" | "frozen" | "excused" | "missed" | "open";
                /**
                 * @description On an open day that needs no check-in.
                 * @constant
                 */
                willBeExcused?: true;
            }[];
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        WeekdaysAnswer: {
            count: number;
            /** @description From the member's first day on. */
            missed: number;
            /** @description Monday first. */
            weekdays: {
                count: number;
                /** @description From the member's first day on. */
                missed: number;
                /** @enum {string} */
                weekday: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
            }[];
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        EndingAnswer: {
            /** @description Null if no streak has ended. */
            ending: {
                streak: number;
                /** Format: date */
                firstDay: string;
                /** Format: date */
                lastDay: string;
                /** @description The days after `lastDay` that freezes still covered. */
                frozenDays: string[];
                /**
                 * Format: date
                 * @description The day that ended it.
                 */
                missedDay: string;
                /**
                 * Format: date
                 * @description The last missed day before the next streak, or before today.
                 */
                missedThrough: string;
                /** @description How many days from `missedDay` to `missedThrough` are missed. */
                missedDays: number;
            } | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        EndingList: {
            items: {
                streak: number;
                /** Format: date */
                firstDay: string;
                /** Format: date */
                lastDay: string;
                /** @description The days after `lastDay` that freezes still covered. */
                frozenDays: string[];
                /**
                 * Format: date
                 * @description The day that ended it.
                 */
                missedDay: string;
                /**
                 * Format: date
                 * @description The last missed day before the next streak, or before today.
                 */
                missedThrough: string;
                /** @description How many days from `missedDay` to `missedThrough` are missed. */
                missedDays: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        TrendList: {
            items: {
                month: string;
                count: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        /**
         * @example {
         *       "timeZone": "Asia/Shanghai"
         *     }
         */
        TimeZoneBody: {
            /** @example Asia/Shanghai */
            timeZone: string;
        };
        /**
         * @example {
         *       "at": "08:00"
         *     }
         */
        ReminderBody: {
            /** @description In the member's zone. Null sends none. */
            at: string | null;
        };
        /**
         * @example {
         *       "free": false
         *     }
         */
        FreezeBody: {
            /**
             * @description Grants it at no price.
             * @default false
             */
            free?: boolean;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
            /** @description The price that the member was shown. Another one gets 409 `price_changed`. */
            price?: number;
        };
        /**
         * @example {
         *       "from": "2027-03-01",
         *       "to": "2027-03-03",
         *       "reason": "In hospital"
         *     }
         */
        ExcuseBody: {
            /** Format: date */
            from: string;
            /** Format: date */
            to: string;
            /** @description Shown in the ledger. */
            reason: string;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
        };
        ProgramExcuseAnswer: {
            id: string;
            /** Format: date */
            from: string;
            /** Format: date */
            to: string;
            reason: string;
            note?: string;
            /** Format: date-time */
            at: string;
            by: string;
        };
        ProgramExcuse: {
            id: string;
            /** Format: date */
            from: string;
            /** Format: date */
            to: string;
            reason: string;
            note?: string;
            /** Format: date-time */
            at: string;
            by: string;
        };
        ProgramExcuseList: {
            items: components["schemas"]["ProgramExcuse"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        SharedStreakList: {
            items: {
                userId: string;
                /** @description The days that count for both since either missed one. Weeks or months, by `streakBy`. */
                current: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        Event: {
            /** @description Unique among all programs, and the same in the feed and in webhooks. */
            id: string;
            /**
             * Format: date-time
             * @description When Daymark recorded it, on the program's clock.
             */
            at: string;
            userId: string;
            /** @constant */
            type: "check_in";
            data: {
                /** Format: date */
                day: string;
                streak: number;
                madeUp: boolean;
            };
        } | {
            /** @description Unique among all programs, and the same in the feed and in webhooks. */
            id: string;
            /**
             * Format: date-time
             * @description When Daymark recorded it, on the program's clock.
             */
            at: string;
            userId: string;
            /** @enum {string} */
            type: "reward.paid" | "ledger.entry";
            data: components["schemas"]["Entry"];
        } | {
            /** @description Unique among all programs, and the same in the feed and in webhooks. */
            id: string;
            /**
             * Format: date-time
             * @description When Daymark recorded it, on the program's clock.
             */
            at: string;
            userId: string;
            /** @enum {string} */
            type: "freeze.used" | "freeze.earned" | "streak.broken" | "streak.at_risk" | "streak.restored";
            data: {
                /** Format: date */
                day: string;
                streak: number;
            };
        } | {
            /** @description Unique among all programs, and the same in the feed and in webhooks. */
            id: string;
            /**
             * Format: date-time
             * @description When Daymark recorded it, on the program's clock.
             */
            at: string;
            userId: string;
            /** @constant */
            type: "points.expiring";
            data: {
                points: number;
                /**
                 * Format: date
                 * @description The last day on which they can be used.
                 */
                on: string;
            };
        };
        FeedPage: {
            items: components["schemas"]["Event"][];
            /** @description The `cursor` for what follows. It can be polled when nothing follows yet. */
            next: string;
            /**
             * @description A filtered page is short because its search paused, not because the feed ends. Go on from `next`.
             * @constant
             */
            isPartial?: true;
        };
        /**
         * @example {
         *       "url": "https://app.example.com/hooks/daymark"
         *     }
         */
        WebhookBody: {
            /** Format: uri */
            url: string;
            /**
             * @description Null sends every type.
             * @default null
             */
            types?: ("check_in" | "reward.paid" | "ledger.entry" | "freeze.used" | "freeze.earned" | "streak.broken" | "streak.at_risk" | "streak.restored" | "points.expiring")[] | null;
            /**
             * @description Above 1, each request has `{ "items": [events] }`, with up to so many.
             * @default 1
             */
            batchSize?: number;
            /**
             * @description How many requests each replica may have open.
             * @default 256
             */
            maxInFlight?: number;
        };
        NewWebhookAnswer: {
            id: string;
            url: string;
            types: ("check_in" | "reward.paid" | "ledger.entry" | "freeze.used" | "freeze.earned" | "streak.broken" | "streak.at_risk" | "streak.restored" | "points.expiring")[] | null;
            batchSize: number;
            maxInFlight: number;
            /** @description The receiver has answered 410. A `PUT` of the webhook starts it again. */
            disabled: boolean;
            /** @description The receiver has asked for a pause, by 429 or `Retry-After`. */
            pausedUntil: string | null;
            /** @description Pending deliveries, and the events of any type that it has yet to look at. */
            backlog: number;
            /** @description The age of the oldest event that it has yet to look at. */
            lagSeconds: number;
            /** @description Events that were given up: after their retries, or unsent when they left the feed. */
            failedEvents: number;
            /** @description Failed attempts since the last success. */
            failuresInRow: number;
            /** Format: date-time */
            createdAt: string;
            /** @description Verifies the signatures. It is shown only now. */
            secret: string;
        };
        WebhookList: {
            items: {
                id: string;
                url: string;
                types: ("check_in" | "reward.paid" | "ledger.entry" | "freeze.used" | "freeze.earned" | "streak.broken" | "streak.at_risk" | "streak.restored" | "points.expiring")[] | null;
                batchSize: number;
                maxInFlight: number;
                /** @description The receiver has answered 410. A `PUT` of the webhook starts it again. */
                disabled: boolean;
                /** @description The receiver has asked for a pause, by 429 or `Retry-After`. */
                pausedUntil: string | null;
                /** @description Pending deliveries, and the events of any type that it has yet to look at. */
                backlog: number;
                /** @description The age of the oldest event that it has yet to look at. */
                lagSeconds: number;
                /** @description Events that were given up: after their retries, or unsent when they left the feed. */
                failedEvents: number;
                /** @description Failed attempts since the last success. */
                failuresInRow: number;
                /** Format: date-time */
                createdAt: string;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        WebhookAnswer: {
            id: string;
            url: string;
            types: ("check_in" | "reward.paid" | "ledger.entry" | "freeze.used" | "freeze.earned" | "streak.broken" | "streak.at_risk" | "streak.restored" | "points.expiring")[] | null;
            batchSize: number;
            maxInFlight: number;
            /** @description The receiver has answered 410. A `PUT` of the webhook starts it again. */
            disabled: boolean;
            /** @description The receiver has asked for a pause, by 429 or `Retry-After`. */
            pausedUntil: string | null;
            /** @description Pending deliveries, and the events of any type that it has yet to look at. */
            backlog: number;
            /** @description The age of the oldest event that it has yet to look at. */
            lagSeconds: number;
            /** @description Events that were given up: after their retries, or unsent when they left the feed. */
            failedEvents: number;
            /** @description Failed attempts since the last success. */
            failuresInRow: number;
            /** Format: date-time */
            createdAt: string;
        };
        DeliveryList: {
            items: {
                event: components["schemas"]["Event"];
                /** @enum {string} */
                state: "pending" | "succeeded" | "failed";
                attempts: number;
                lastAttemptAt: string | null;
                nextAttemptAt: string | null;
                /** @description The HTTP status of the last attempt. */
                status: number | null;
                /** @description Why the last attempt got no answer. */
                error: string | null;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        /**
         * @example {
         *       "eventId": "evt_1_42_mk3z8q00"
         *     }
         */
        ResendBody: {
            eventId: string;
        };
        DeliveryAnswer: {
            event: components["schemas"]["Event"];
            /** @enum {string} */
            state: "pending" | "succeeded" | "failed";
            attempts: number;
            lastAttemptAt: string | null;
            nextAttemptAt: string | null;
            /** @description The HTTP status of the last attempt. */
            status: number | null;
            /** @description Why the last attempt got no answer. */
            error: string | null;
        };
        JobAnswer: {
            id: string;
            kind: string;
            /** @description Whether Daymark started it by itself, as the verify of the day before. */
            nightly: boolean;
            /** @enum {string} */
            state: "running" | "done" | "failed";
            /** @description From 0 to 1. */
            progress: number;
            result: {
                [key: string]: unknown;
            } | null;
            error: {
                /** @description Stable: branch on this. */
                code: string;
                /** @description The message's figures and names. */
                params?: {
                    [key: string]: string | number;
                };
                detail: string;
                /** @description The first 100 rows that an import could not read. */
                readonly badRows?: {
                    line: number;
                    /** @description Stable: branch on this. */
                    code: string;
                    /** @description The message's figures and names. */
                    params?: {
                        [key: string]: string | number;
                    };
                    detail: string;
                }[];
                badRowCount?: number;
                /** @description With the next two, how the file was read, as in a result. */
                layout?: string;
                columns?: {
                    [key: string]: string;
                };
                readonly ignoredColumns?: string[];
            } | null;
            /** Format: date-time */
            createdAt: string;
        };
        MemberExport: {
            readMarks: {
                list: string;
                blocks: {
                    firstItem: number;
                    /** @description Base64, with the first item in the top bit. */
                    bits: string;
                }[];
            }[];
            campaigns: string[];
            member: components["schemas"]["Member"];
            /** @description Oldest first. Excused days are in the ledger. */
            days: {
                /** Format: date */
                day: string;
                /** @enum {string} */
                state: "checked" | "made_up" | "frozen";
            }[];
            /** @description Latest day first. */
            ledger: components["schemas"]["Entry"][];
            /** @description Those of the last 7 days, which is all that is kept. Oldest first. */
            events: components["schemas"]["Event"][];
        };
        /**
         * @example {
         *       "from": "guest-1"
         *     }
         */
        MergeBody: {
            /** @description The guest, who reads as zeros afterwards. */
            from: string | number;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
        };
        RewardEntry: number | {
            points: number;
            /** @description A code of the app's own, such as a coupon. */
            item?: string;
            /** @description As far as `freezes.max`. */
            freezes?: number;
            makeUpCards?: number;
        } | {
            min: number;
            max: number;
            /** @description A code of the app's own, such as a coupon. */
            item?: string;
            /** @description As far as `freezes.max`. */
            freezes?: number;
            makeUpCards?: number;
        } | {
            oneOf: {
                weight: number;
                points: number;
                /** @description A code of the app's own, such as a coupon. */
                item?: string;
                /** @description As far as `freezes.max`. */
                freezes?: number;
                makeUpCards?: number;
            }[];
        };
        /**
         * @example {
         *       "timeZone": "Asia/Shanghai",
         *       "rewards": {
         *         "cycle": [
         *           1,
         *           2,
         *           3
         *         ]
         *       }
         *     }
         */
        PreviewBody: {
            /** @example Asia/Shanghai */
            timeZone: string;
            /** @default 00:00 */
            dayStartsAt?: string;
            /** @default [] */
            restDays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
            /**
             * @default mon
             * @enum {string}
             */
            weekStartsOn?: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
            /**
             * @description The streak counts periods in a row that have so many counted days.
             * @default {}
             */
            streakBy?: {
                /**
                 * @default day
                 * @enum {string}
                 */
                period?: "day" | "week" | "month";
                /** @default 1 */
                days?: number;
            };
            /**
             * @description If false, a request's `timeZone` is ignored.
             * @default true
             */
            userTimeZones?: boolean;
            /** @default null */
            startsOn?: string | null;
            /** @default null */
            endsOn?: string | null;
            /**
             * @description How many days back a check-in's `at` may reach.
             * @default 7
             */
            lateDays?: number;
            /**
             * @description The local time of `streak.at_risk` events. Null sends none.
             * @default 20:00
             */
            remindAt?: string | null;
            /** @default {} */
            rewards?: {
                /**
                 * @description What picks the cycle's entry: the streak, or the counted days so far. By default what the streak goes by.
                 * @enum {string}
                 */
                cycleBy?: "streak" | "week" | "month" | "total";
                /**
                 * @description What each day pays.
                 * @default [
                 *       1,
                 *       2,
                 *       3,
                 *       4,
                 *       5,
                 *       6,
                 *       10
                 *     ]
                 */
                cycle?: components["schemas"]["RewardEntry"][];
                /**
                 * @description `hold` keeps paying the last entry.
                 * @default restart
                 * @enum {string}
                 */
                afterCycle?: "restart" | "hold";
                /**
                 * @description Takes the cycle's place for a member's first counted days.
                 * @default []
                 */
                newcomer?: components["schemas"]["RewardEntry"][];
                /** @default [] */
                milestones?: {
                    streak?: number;
                    /** @description Counted days in the member's life. */
                    total?: number;
                    /**
                     * @description By default `once` in a life. `every` pays at each multiple.
                     * @enum {string}
                     */
                    repeat?: "once" | "each_streak" | "every";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a week.
                 * @default []
                 */
                weekly?: {
                    days: number;
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a month.
                 * @default []
                 */
                monthly?: {
                    days: number | "all";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description The largest that covers a day multiplies that day's reward.
                 * @default []
                 */
                boosts?: {
                    name: string;
                    /** Format: date */
                    from?: string;
                    /** Format: date */
                    to?: string;
                    weekdays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
                    multiplier: number;
                }[];
                /**
                 * @description Multiplies the daily reward of a check-in queued while Redis is away.
                 * @default 2
                 */
                outageMultiplier?: number;
            };
            /** @default {} */
            items?: {
                [key: string]: {
                    name?: string | {
                        [key: string]: string;
                    };
                    /** Format: uri */
                    imageUrl?: string;
                    /** @description How often it is given in all. Without one there is no limit. */
                    stock?: number | null;
                };
            };
            /** @default {} */
            points?: {
                /** @default null */
                expire?: {
                    /** @enum {string} */
                    endOf: "month" | "year";
                    after: number;
                } | null;
            };
            /** @default {} */
            freezes?: {
                /**
                 * @description How many a member may hold. 0 turns freezes off.
                 * @default 2
                 */
                max?: number;
                /** @default 20 */
                price?: number;
                /**
                 * @description 7 gives one at streak 7, 14, and so on.
                 * @default null
                 */
                earnEvery?: number | null;
            };
            /** @default {} */
            makeUp?: {
                /** @default 7 */
                windowDays?: number;
                /** @default 10 */
                price?: number;
                /**
                 * @description 0 turns make-ups off.
                 * @default 3
                 */
                maxPerMonth?: number;
                /** @default false */
                paysDaily?: boolean;
            };
        };
        PreviewAnswer: {
            days: {
                /** Format: date */
                day: string;
                streak: number;
                parts: {
                    /** @enum {string} */
                    kind: "daily" | "milestone" | "monthly" | "outage" | "item" | "weekly";
                    min: number;
                    /** @description Above `min` for a random reward. */
                    max: number;
                    item?: string;
                    freezes?: number;
                    makeUpCards?: number;
                    /** @description The choices of a draw that are in stock. */
                    readonly oneOf?: {
                        weight: number;
                        points: number;
                        item?: string;
                        freezes?: number;
                        makeUpCards?: number;
                    }[];
                }[];
                /** @description The day's boost, which the points include. */
                boost?: {
                    name: string;
                    multiplier: number;
                };
                earnsFreeze: boolean;
            }[];
        };
        Program: {
            timeZone: string;
            /** @default 00:00 */
            dayStartsAt: string;
            /** @default [] */
            restDays: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
            /**
             * @default mon
             * @enum {string}
             */
            weekStartsOn: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
            /**
             * @description The streak counts periods in a row that have so many counted days.
             * @default {}
             */
            streakBy: {
                /**
                 * @default day
                 * @enum {string}
                 */
                period: "day" | "week" | "month";
                /** @default 1 */
                days: number;
            };
            /**
             * @description If false, a request's `timeZone` is ignored.
             * @default true
             */
            userTimeZones: boolean;
            /** @default null */
            startsOn: string | null;
            /** @default null */
            endsOn: string | null;
            /**
             * @description How many days back a check-in's `at` may reach.
             * @default 7
             */
            lateDays: number;
            /**
             * @description The local time of `streak.at_risk` events. Null sends none.
             * @default 20:00
             */
            remindAt: string | null;
            /** @default {} */
            rewards: {
                /**
                 * @description What picks the cycle's entry: the streak, or the counted days so far. By default what the streak goes by.
                 * @enum {string}
                 */
                cycleBy?: "streak" | "week" | "month" | "total";
                /**
                 * @description What each day pays.
                 * @default [
                 *       1,
                 *       2,
                 *       3,
                 *       4,
                 *       5,
                 *       6,
                 *       10
                 *     ]
                 */
                cycle: components["schemas"]["RewardEntry"][];
                /**
                 * @description `hold` keeps paying the last entry.
                 * @default restart
                 * @enum {string}
                 */
                afterCycle: "restart" | "hold";
                /**
                 * @description Takes the cycle's place for a member's first counted days.
                 * @default []
                 */
                newcomer: components["schemas"]["RewardEntry"][];
                /** @default [] */
                milestones: {
                    streak?: number;
                    /** @description Counted days in the member's life. */
                    total?: number;
                    /**
                     * @description By default `once` in a life. `every` pays at each multiple.
                     * @enum {string}
                     */
                    repeat?: "once" | "each_streak" | "every";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a week.
                 * @default []
                 */
                weekly: {
                    days: number;
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a month.
                 * @default []
                 */
                monthly: {
                    days: number | "all";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description The largest that covers a day multiplies that day's reward.
                 * @default []
                 */
                boosts: {
                    name: string;
                    /** Format: date */
                    from?: string;
                    /** Format: date */
                    to?: string;
                    weekdays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
                    multiplier: number;
                }[];
                /**
                 * @description Multiplies the daily reward of a check-in queued while Redis is away.
                 * @default 2
                 */
                outageMultiplier: number;
            };
            /** @default {} */
            items: {
                [key: string]: {
                    name?: string | {
                        [key: string]: string;
                    };
                    /** Format: uri */
                    imageUrl?: string;
                    /** @description How often it is given in all. Without one there is no limit. */
                    stock?: number | null;
                };
            };
            /** @default {} */
            points: {
                /** @default null */
                expire: {
                    /** @enum {string} */
                    endOf: "month" | "year";
                    after: number;
                } | null;
            };
            /** @default {} */
            freezes: {
                /**
                 * @description How many a member may hold. 0 turns freezes off.
                 * @default 2
                 */
                max: number;
                /** @default 20 */
                price: number;
                /**
                 * @description 7 gives one at streak 7, 14, and so on.
                 * @default null
                 */
                earnEvery: number | null;
            };
            /** @default {} */
            makeUp: {
                /** @default 7 */
                windowDays: number;
                /** @default 10 */
                price: number;
                /**
                 * @description 0 turns make-ups off.
                 * @default 3
                 */
                maxPerMonth: number;
                /** @default false */
                paysDaily: boolean;
            };
            id: string;
            /** @description A sandbox's own time. */
            clock: string | null;
        };
        ProgramList: {
            items: components["schemas"]["Program"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        ProgramAnswer: {
            timeZone: string;
            /** @default 00:00 */
            dayStartsAt: string;
            /** @default [] */
            restDays: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
            /**
             * @default mon
             * @enum {string}
             */
            weekStartsOn: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
            /**
             * @description The streak counts periods in a row that have so many counted days.
             * @default {}
             */
            streakBy: {
                /**
                 * @default day
                 * @enum {string}
                 */
                period: "day" | "week" | "month";
                /** @default 1 */
                days: number;
            };
            /**
             * @description If false, a request's `timeZone` is ignored.
             * @default true
             */
            userTimeZones: boolean;
            /** @default null */
            startsOn: string | null;
            /** @default null */
            endsOn: string | null;
            /**
             * @description How many days back a check-in's `at` may reach.
             * @default 7
             */
            lateDays: number;
            /**
             * @description The local time of `streak.at_risk` events. Null sends none.
             * @default 20:00
             */
            remindAt: string | null;
            /** @default {} */
            rewards: {
                /**
                 * @description What picks the cycle's entry: the streak, or the counted days so far. By default what the streak goes by.
                 * @enum {string}
                 */
                cycleBy?: "streak" | "week" | "month" | "total";
                /**
                 * @description What each day pays.
                 * @default [
                 *       1,
                 *       2,
                 *       3,
                 *       4,
                 *       5,
                 *       6,
                 *       10
                 *     ]
                 */
                cycle: components["schemas"]["RewardEntry"][];
                /**
                 * @description `hold` keeps paying the last entry.
                 * @default restart
                 * @enum {string}
                 */
                afterCycle: "restart" | "hold";
                /**
                 * @description Takes the cycle's place for a member's first counted days.
                 * @default []
                 */
                newcomer: components["schemas"]["RewardEntry"][];
                /** @default [] */
                milestones: {
                    streak?: number;
                    /** @description Counted days in the member's life. */
                    total?: number;
                    /**
                     * @description By default `once` in a life. `every` pays at each multiple.
                     * @enum {string}
                     */
                    repeat?: "once" | "each_streak" | "every";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a week.
                 * @default []
                 */
                weekly: {
                    days: number;
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a month.
                 * @default []
                 */
                monthly: {
                    days: number | "all";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description The largest that covers a day multiplies that day's reward.
                 * @default []
                 */
                boosts: {
                    name: string;
                    /** Format: date */
                    from?: string;
                    /** Format: date */
                    to?: string;
                    weekdays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
                    multiplier: number;
                }[];
                /**
                 * @description Multiplies the daily reward of a check-in queued while Redis is away.
                 * @default 2
                 */
                outageMultiplier: number;
            };
            /** @default {} */
            items: {
                [key: string]: {
                    name?: string | {
                        [key: string]: string;
                    };
                    /** Format: uri */
                    imageUrl?: string;
                    /** @description How often it is given in all. Without one there is no limit. */
                    stock?: number | null;
                };
            };
            /** @default {} */
            points: {
                /** @default null */
                expire: {
                    /** @enum {string} */
                    endOf: "month" | "year";
                    after: number;
                } | null;
            };
            /** @default {} */
            freezes: {
                /**
                 * @description How many a member may hold. 0 turns freezes off.
                 * @default 2
                 */
                max: number;
                /** @default 20 */
                price: number;
                /**
                 * @description 7 gives one at streak 7, 14, and so on.
                 * @default null
                 */
                earnEvery: number | null;
            };
            /** @default {} */
            makeUp: {
                /** @default 7 */
                windowDays: number;
                /** @default 10 */
                price: number;
                /**
                 * @description 0 turns make-ups off.
                 * @default 3
                 */
                maxPerMonth: number;
                /** @default false */
                paysDaily: boolean;
            };
            id: string;
            /** @description A sandbox's own time. */
            clock: string | null;
        };
        /**
         * @example {
         *       "timeZone": "Asia/Shanghai",
         *       "rewards": {
         *         "cycle": [
         *           1,
         *           2,
         *           3
         *         ]
         *       }
         *     }
         */
        ProgramBody: {
            /** @example Asia/Shanghai */
            timeZone: string;
            /** @default 00:00 */
            dayStartsAt?: string;
            /** @default [] */
            restDays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
            /**
             * @default mon
             * @enum {string}
             */
            weekStartsOn?: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
            /**
             * @description The streak counts periods in a row that have so many counted days.
             * @default {}
             */
            streakBy?: {
                /**
                 * @default day
                 * @enum {string}
                 */
                period?: "day" | "week" | "month";
                /** @default 1 */
                days?: number;
            };
            /**
             * @description If false, a request's `timeZone` is ignored.
             * @default true
             */
            userTimeZones?: boolean;
            /** @default null */
            startsOn?: string | null;
            /** @default null */
            endsOn?: string | null;
            /**
             * @description How many days back a check-in's `at` may reach.
             * @default 7
             */
            lateDays?: number;
            /**
             * @description The local time of `streak.at_risk` events. Null sends none.
             * @default 20:00
             */
            remindAt?: string | null;
            /** @default {} */
            rewards?: {
                /**
                 * @description What picks the cycle's entry: the streak, or the counted days so far. By default what the streak goes by.
                 * @enum {string}
                 */
                cycleBy?: "streak" | "week" | "month" | "total";
                /**
                 * @description What each day pays.
                 * @default [
                 *       1,
                 *       2,
                 *       3,
                 *       4,
                 *       5,
                 *       6,
                 *       10
                 *     ]
                 */
                cycle?: components["schemas"]["RewardEntry"][];
                /**
                 * @description `hold` keeps paying the last entry.
                 * @default restart
                 * @enum {string}
                 */
                afterCycle?: "restart" | "hold";
                /**
                 * @description Takes the cycle's place for a member's first counted days.
                 * @default []
                 */
                newcomer?: components["schemas"]["RewardEntry"][];
                /** @default [] */
                milestones?: {
                    streak?: number;
                    /** @description Counted days in the member's life. */
                    total?: number;
                    /**
                     * @description By default `once` in a life. `every` pays at each multiple.
                     * @enum {string}
                     */
                    repeat?: "once" | "each_streak" | "every";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a week.
                 * @default []
                 */
                weekly?: {
                    days: number;
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a month.
                 * @default []
                 */
                monthly?: {
                    days: number | "all";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description The largest that covers a day multiplies that day's reward.
                 * @default []
                 */
                boosts?: {
                    name: string;
                    /** Format: date */
                    from?: string;
                    /** Format: date */
                    to?: string;
                    weekdays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
                    multiplier: number;
                }[];
                /**
                 * @description Multiplies the daily reward of a check-in queued while Redis is away.
                 * @default 2
                 */
                outageMultiplier?: number;
            };
            /** @default {} */
            items?: {
                [key: string]: {
                    name?: string | {
                        [key: string]: string;
                    };
                    /** Format: uri */
                    imageUrl?: string;
                    /** @description How often it is given in all. Without one there is no limit. */
                    stock?: number | null;
                };
            };
            /** @default {} */
            points?: {
                /** @default null */
                expire?: {
                    /** @enum {string} */
                    endOf: "month" | "year";
                    after: number;
                } | null;
            };
            /** @default {} */
            freezes?: {
                /**
                 * @description How many a member may hold. 0 turns freezes off.
                 * @default 2
                 */
                max?: number;
                /** @default 20 */
                price?: number;
                /**
                 * @description 7 gives one at streak 7, 14, and so on.
                 * @default null
                 */
                earnEvery?: number | null;
            };
            /** @default {} */
            makeUp?: {
                /** @default 7 */
                windowDays?: number;
                /** @default 10 */
                price?: number;
                /**
                 * @description 0 turns make-ups off.
                 * @default 3
                 */
                maxPerMonth?: number;
                /** @default false */
                paysDaily?: boolean;
            };
            /** @description Must be the id in the path. It lets a program that was read be sent back. */
            id?: string;
            /** @description Makes a new program a sandbox, whose clock stands at this instant. */
            clock?: string | null;
        };
        /**
         * @example {
         *       "makeUp": {
         *         "price": 30
         *       }
         *     }
         */
        ProgramPatchBody: {
            timeZone?: string | null;
            dayStartsAt?: string | null;
            restDays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[] | null;
            weekStartsOn?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun") | null;
            streakBy?: {
                period?: ("day" | "week" | "month") | null;
                days?: number | null;
            } | null;
            userTimeZones?: (true | false) | null;
            startsOn?: string | null;
            endsOn?: string | null;
            lateDays?: number | null;
            remindAt?: string | null;
            rewards?: {
                cycleBy?: ("streak" | "week" | "month" | "total") | null;
                cycle?: components["schemas"]["RewardEntry"][] | null;
                afterCycle?: ("restart" | "hold") | null;
                newcomer?: components["schemas"]["RewardEntry"][] | null;
                milestones?: {
                    streak?: number;
                    /** @description Counted days in the member's life. */
                    total?: number;
                    /**
                     * @description By default `once` in a life. `every` pays at each multiple.
                     * @enum {string}
                     */
                    repeat?: "once" | "each_streak" | "every";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[] | null;
                weekly?: {
                    days: number;
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[] | null;
                monthly?: {
                    days: number | "all";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[] | null;
                boosts?: {
                    name: string;
                    /** Format: date */
                    from?: string;
                    /** Format: date */
                    to?: string;
                    weekdays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
                    multiplier: number;
                }[] | null;
                outageMultiplier?: number | null;
            } | null;
            items?: {
                [key: string]: {
                    name?: (string | {
                        [key: string]: string;
                    }) | null;
                    imageUrl?: string | null;
                    stock?: (number | null) | null;
                } | null;
            } | null;
            points?: {
                expire?: {
                    endOf?: ("month" | "year") | null;
                    after?: number | null;
                } | null;
            } | null;
            freezes?: {
                max?: number | null;
                price?: number | null;
                earnEvery?: number | null;
            } | null;
            makeUp?: {
                windowDays?: number | null;
                price?: number | null;
                maxPerMonth?: number | null;
                paysDaily?: (true | false) | null;
            } | null;
            /** @description Must be the id in the path. It lets a program that was read be sent back. */
            id?: string;
            /** @description Makes a new program a sandbox, whose clock stands at this instant. */
            clock?: string | null;
        };
        Settings: {
            timeZone: string;
            /** @default 00:00 */
            dayStartsAt: string;
            /** @default [] */
            restDays: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
            /**
             * @default mon
             * @enum {string}
             */
            weekStartsOn: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
            /**
             * @description The streak counts periods in a row that have so many counted days.
             * @default {}
             */
            streakBy: {
                /**
                 * @default day
                 * @enum {string}
                 */
                period: "day" | "week" | "month";
                /** @default 1 */
                days: number;
            };
            /**
             * @description If false, a request's `timeZone` is ignored.
             * @default true
             */
            userTimeZones: boolean;
            /** @default null */
            startsOn: string | null;
            /** @default null */
            endsOn: string | null;
            /**
             * @description How many days back a check-in's `at` may reach.
             * @default 7
             */
            lateDays: number;
            /**
             * @description The local time of `streak.at_risk` events. Null sends none.
             * @default 20:00
             */
            remindAt: string | null;
            /** @default {} */
            rewards: {
                /**
                 * @description What picks the cycle's entry: the streak, or the counted days so far. By default what the streak goes by.
                 * @enum {string}
                 */
                cycleBy?: "streak" | "week" | "month" | "total";
                /**
                 * @description What each day pays.
                 * @default [
                 *       1,
                 *       2,
                 *       3,
                 *       4,
                 *       5,
                 *       6,
                 *       10
                 *     ]
                 */
                cycle: components["schemas"]["RewardEntry"][];
                /**
                 * @description `hold` keeps paying the last entry.
                 * @default restart
                 * @enum {string}
                 */
                afterCycle: "restart" | "hold";
                /**
                 * @description Takes the cycle's place for a member's first counted days.
                 * @default []
                 */
                newcomer: components["schemas"]["RewardEntry"][];
                /** @default [] */
                milestones: {
                    streak?: number;
                    /** @description Counted days in the member's life. */
                    total?: number;
                    /**
                     * @description By default `once` in a life. `every` pays at each multiple.
                     * @enum {string}
                     */
                    repeat?: "once" | "each_streak" | "every";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a week.
                 * @default []
                 */
                weekly: {
                    days: number;
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description Each pays once a month.
                 * @default []
                 */
                monthly: {
                    days: number | "all";
                    points: number;
                    /** @description A code of the app's own, such as a coupon. */
                    item?: string;
                    /** @description As far as `freezes.max`. */
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /**
                 * @description The largest that covers a day multiplies that day's reward.
                 * @default []
                 */
                boosts: {
                    name: string;
                    /** Format: date */
                    from?: string;
                    /** Format: date */
                    to?: string;
                    weekdays?: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
                    multiplier: number;
                }[];
                /**
                 * @description Multiplies the daily reward of a check-in queued while Redis is away.
                 * @default 2
                 */
                outageMultiplier: number;
            };
            /** @default {} */
            items: {
                [key: string]: {
                    name?: string | {
                        [key: string]: string;
                    };
                    /** Format: uri */
                    imageUrl?: string;
                    /** @description How often it is given in all. Without one there is no limit. */
                    stock?: number | null;
                };
            };
            /** @default {} */
            points: {
                /** @default null */
                expire: {
                    /** @enum {string} */
                    endOf: "month" | "year";
                    after: number;
                } | null;
            };
            /** @default {} */
            freezes: {
                /**
                 * @description How many a member may hold. 0 turns freezes off.
                 * @default 2
                 */
                max: number;
                /** @default 20 */
                price: number;
                /**
                 * @description 7 gives one at streak 7, 14, and so on.
                 * @default null
                 */
                earnEvery: number | null;
            };
            /** @default {} */
            makeUp: {
                /** @default 7 */
                windowDays: number;
                /** @default 10 */
                price: number;
                /**
                 * @description 0 turns make-ups off.
                 * @default 3
                 */
                maxPerMonth: number;
                /** @default false */
                paysDaily: boolean;
            };
        };
        RevisionList: {
            items: {
                revision: number;
                /**
                 * Format: date-time
                 * @description In real time, also for a sandbox.
                 */
                at: string;
                /** @description Null for the settings that the first start made, or that an upgrade found. */
                by: string | null;
                settings: components["schemas"]["Settings"];
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        /**
         * @example {
         *       "now": "2027-03-01T09:00:00+08:00"
         *     }
         */
        ClockBody: {
            /** Format: date-time */
            now: string;
        };
        ClockAnswer: {
            /** Format: date-time */
            now: string;
        };
        StatusAnswer: {
            /**
             * Format: date-time
             * @description On the program's clock.
             */
            now: string;
            /**
             * Format: date
             * @description In the program's zone.
             */
            today: string;
            /** Format: date-time */
            nextDayAt: string;
            /** @description The release of the IANA time zone database that decides the days, such as 2026f. */
            zoneRules: string;
            stores: {
                /** @enum {string} */
                redis: "up" | "down";
                /** @enum {string} */
                mysql: "up" | "down";
            };
            /** @description Of all programs. */
            outbox: {
                backlog: number;
                lagSeconds: number;
            };
            /** @description Of the replica that answers. */
            journal: {
                entries: number;
                isWritable: boolean;
            };
            archive: {
                /** @description The latest month that the month-end job has finished. */
                through: string;
                /** @description Whether a later month has ended in every zone. */
                isDue: boolean;
            };
            /** @description What the latest verify found. Null while MySQL is away. */
            mismatches: number | null;
            /** @description The background work of the replica that answers. */
            tasks: {
                name: string;
                description: string;
                /** @description The pause between runs, such as `every 200 ms`, or a cron expression in UTC. */
                schedule: string;
                /** @enum {string} */
                thread: "main" | "worker";
                /** @description When the last run ended, in real time. */
                lastRunAt: string | null;
                /** @description Whether the last run failed. */
                isFailing: boolean;
                lastError: {
                    /** Format: date-time */
                    at: string;
                    /** @description For the admin key only. */
                    detail: string | null;
                } | null;
            }[];
        };
        BusyUser: {
            program: string;
            userId: string;
            /** @description About how many this replica had for the user in the last minute. */
            requests: number;
        };
        BusyUserList: {
            items: components["schemas"]["BusyUser"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        /**
         * @example {
         *       "amount": 20,
         *       "reason": "Welcome"
         *     }
         */
        PointsBody: {
            /** @description A negative amount spends. */
            amount: number;
            /** @description Shown in the ledger. */
            reason: string;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
        };
        /**
         * @example {
         *       "reason": "Order cancelled"
         *     }
         */
        RefundBody: {
            /** @description By default all that is left. */
            amount?: number;
            /** @description Shown in the ledger. */
            reason: string;
            /** @description For staff. A user token can neither set nor see it. */
            note?: string;
        };
        LedgerList: {
            items: components["schemas"]["Entry"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        /**
         * @example {
         *       "items": [
         *         {
         *           "userId": "ann",
         *           "amount": 20,
         *           "reason": "Anniversary"
         *         }
         *       ]
         *     }
         */
        PointsBatchBody: {
            items: {
                userId: string | number;
                /** @description A negative amount spends. */
                amount: number;
                /** @description Shown in the ledger. */
                reason: string;
                /** @description For staff. A user token can neither set nor see it. */
                note?: string;
                /** @description By default the request's. Keys are each member's own. */
                idempotencyKey?: string;
            }[];
        };
        PointsBatchAnswer: {
            items: ({
                entry: components["schemas"]["Entry"];
                member: components["schemas"]["Member"];
                /** @constant */
                status: "entered";
            } | {
                /** @constant */
                status: "refused";
                /** @description Stable: branch on this. */
                code: string;
                /** @description The message's figures and names. */
                params?: {
                    [key: string]: string | number;
                };
                detail: string;
            })[];
        };
        CycleList: {
            items: {
                position: number;
                /**
                 * @description `today` is what today's check-in will pay, and then turns `done`.
                 * @enum {string}
                 */
                state: "done" | "today" | "ahead";
                /**
                 * Format: date
                 * @description When it was done, or will be if the member misses no day.
                 */
                day?: string;
                /**
                 * @description The strip is the newcomer's.
                 * @constant
                 */
                newcomer?: true;
                points?: number;
                min?: number;
                max?: number;
                item?: string;
                freezes?: number;
                makeUpCards?: number;
                /** @description The choices of a draw that are in stock. */
                readonly oneOf?: {
                    weight: number;
                    points: number;
                    item?: string;
                    freezes?: number;
                    makeUpCards?: number;
                }[];
                /** @description The day's boost, which the points include. */
                boost?: {
                    name: string;
                    multiplier: number;
                };
                /** @description The points that a position which is done did pay. Absent while MySQL is away. */
                paid?: number;
                /** @description What else it gave. */
                given?: {
                    item?: string;
                    freezes?: number;
                    makeUpCards?: number;
                };
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        BonusList: {
            items: {
                /** @enum {string} */
                kind: "milestone" | "weekly" | "monthly";
                /** @enum {string} */
                by: "streak" | "week" | "month" | "total";
                /** @description The streak, or the number of days, that earns it. */
                target: number;
                /** @description How far the member has come. */
                progress: number;
                /**
                 * Format: date
                 * @description The last day of the week or the month.
                 */
                until?: string;
                points: number;
                item?: string;
                freezes?: number;
                makeUpCards?: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
            /**
             * @description Present while Redis is away: the latest check-ins may be missing.
             * @constant
             */
            stale?: true;
        };
        ItemList: {
            items: {
                code: string;
                name?: string | {
                    [key: string]: string;
                };
                imageUrl?: string;
                /** @description Null: no limit. */
                stock: number | null;
                given: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        PointsReport: {
            /** @description The sum of all balances at the start. */
            opening: number;
            /** @description Rewards, grants and opening balances. */
            issued: number;
            refunded: number;
            /** @description Spends, freezes and make-ups. */
            spent: number;
            /** @description Revokes and undos. */
            revoked: number;
            expired: number;
            /** @description What members held when they were erased. */
            erased: number;
            /** @description The sum of all balances at the end. */
            closing: number;
            items: {
                /** Format: date */
                day: string;
                /** @description The sum of all balances at the start. */
                opening: number;
                /** @description Rewards, grants and opening balances. */
                issued: number;
                refunded: number;
                /** @description Spends, freezes and make-ups. */
                spent: number;
                /** @description Revokes and undos. */
                revoked: number;
                expired: number;
                /** @description What members held when they were erased. */
                erased: number;
                /** @description The sum of all balances at the end. */
                closing: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        /**
         * @example {
         *       "kind": "verify"
         *     }
         */
        JobBody: {
            /** @enum {string} */
            kind: "archive" | "verify" | "repair" | "rebuild";
            /** @description For `archive`, the last month to archive. For `verify` and `repair`, the only month to compare. */
            month?: string;
        };
        Job: {
            id: string;
            kind: string;
            /** @description Whether Daymark started it by itself, as the verify of the day before. */
            nightly: boolean;
            /** @enum {string} */
            state: "running" | "done" | "failed";
            /** @description From 0 to 1. */
            progress: number;
            result: {
                [key: string]: unknown;
            } | null;
            error: {
                /** @description Stable: branch on this. */
                code: string;
                /** @description The message's figures and names. */
                params?: {
                    [key: string]: string | number;
                };
                detail: string;
                /** @description The first 100 rows that an import could not read. */
                readonly badRows?: {
                    line: number;
                    /** @description Stable: branch on this. */
                    code: string;
                    /** @description The message's figures and names. */
                    params?: {
                        [key: string]: string | number;
                    };
                    detail: string;
                }[];
                badRowCount?: number;
                /** @description With the next two, how the file was read, as in a result. */
                layout?: string;
                columns?: {
                    [key: string]: string;
                };
                readonly ignoredColumns?: string[];
            } | null;
            /** Format: date-time */
            createdAt: string;
        };
        JobList: {
            items: components["schemas"]["Job"][];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        BoardList: {
            items: {
                /** @description Null for a friend at 0. */
                rank: number | null;
                userId: string;
                value: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        RankAnswer: {
            /** @description One more than the members with a greater value. Null at 0. */
            rank: number | null;
            value: number;
        };
        DailyList: {
            items: {
                /** Format: date */
                day: string;
                members: number;
                newMembers: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        Active: {
            /** @description Members with a check-in on any day of the range. */
            any: number;
            /** @description Members with a check-in on every day of it. */
            every: number;
        };
        RetentionList: {
            items: {
                /** Format: date */
                day: string;
                /** @description Members whose first day it was. */
                size: number;
                /** @description How many checked in exactly that many days later. */
                returned: {
                    1: number;
                    7: number;
                    30: number;
                };
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        StreakList: {
            items: {
                /** @description In the periods of `streakBy`: days, weeks or months. */
                streak: number;
                members: number;
            }[];
            /** @description The `cursor` for the next page. Null on the last one. */
            next: string | null;
        };
        /**
         * @example {
         *       "expected": 100000
         *     }
         */
        CampaignBody: {
            /**
             * @description How many users its Bloom filter is sized for. More only cost more looks into MySQL.
             * @default 100000
             */
            expected?: number;
        };
        CampaignAnswer: {
            name: string;
            /** @description How many users its Bloom filter is sized for. More only cost more looks into MySQL. */
            expected: number;
        };
        JoinAnswer: {
            joined: boolean;
            /** @description True with status 201. */
            isNew: boolean;
        };
        Joined: {
            joined: boolean;
        };
        /**
         * @example {
         *       "userIds": [
         *         "ann",
         *         "bob"
         *       ]
         *     }
         */
        ReachBody: {
            userIds: (string | number)[];
        };
        ReachAnswer: {
            /** @description Distinct users, with a standard error of 0.81%. */
            estimate: number;
            days: {
                /** Format: date */
                day: string;
                /** @description Distinct users, with a standard error of 0.81%. */
                estimate: number;
            }[];
        };
        ReadCount: {
            /** @description How many items of the list are marked. */
            count: number;
        };
        /**
         * @example {
         *       "set": [
         *         1,
         *         2
         *       ],
         *       "clear": [
         *         3
         *       ]
         *     }
         */
        ReadMarksBody: {
            /** @default [] */
            set?: number[];
            /** @default [] */
            clear?: number[];
        };
        /**
         * @example {
         *       "items": [
         *         2,
         *         3
         *       ]
         *     }
         */
        ReadTestBody: {
            items: number[];
        };
        ReadTestAnswer: {
            /** @description How many items of the list are marked. */
            count: number;
            /** @description In the order asked. */
            marked: boolean[];
        };
        ProblemBody: {
            title: string;
            status: number;
            /** @description Stable: branch on this. */
            code: string;
            /** @description The message's figures and names. */
            params?: {
                [key: string]: string | number;
            };
            detail: string;
            errors?: {
                field: string;
                /** @description Stable: branch on this. */
                code: string;
                /** @description The message's figures and names. */
                params?: {
                    [key: string]: string | number;
                };
                message: string;
            }[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listAudit: {
        parameters: {
            query?: {
                /** @description Also one that has been removed. */
                program?: string;
                action?: "program.created" | "program.removed" | "settings.changed" | "key.created" | "key.revoked" | "webhook.created" | "webhook.changed" | "webhook.removed" | "job.started" | "import.started" | "export.started" | "excuse.created" | "excuse.withdrawn" | "entry.refunded" | "member.exported" | "member.blocked" | "member.unblocked" | "member.merged" | "member.erased";
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listKeys: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeyList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeyBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewKeyAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getOwnKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnKeyAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TokenBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    checkIn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CheckInBody"];
            };
        };
        responses: {
            /** @description A repeat, which pays nothing */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AlreadyCheckedInAnswer"];
                };
            };
            /** @description The day's first check-in */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckedInAnswer"];
                };
            };
            /** @description A store is away. The check-in is safe on disk, and will count */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QueuedAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    checkInMany: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BatchBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getDay: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                day: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DayAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    undoCheckIn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                day: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    makeUp: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MakeUpBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    quoteRepair: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RepairQuote"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    repairStreak: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RepairBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    giveMakeUpCards: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CardsBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    blockMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BlockBody"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    unblockMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getMember: {
        parameters: {
            query?: {
                /**
                 * @description Used while the member has no zone of their own.
                 * @example Asia/Shanghai
                 */
                timeZone?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    eraseMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getCalendar: {
        parameters: {
            query?: {
                /**
                 * @description Used while the member has no zone of their own.
                 * @example Asia/Shanghai
                 */
                timeZone?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                /** @description As YYYY-MM. */
                month: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CalendarAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getWeekdays: {
        parameters: {
            query: {
                from: string;
                to: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WeekdaysAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getLastEnding: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndingAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listEndings: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndingList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getTrend: {
        parameters: {
            query: {
                from: string;
                to: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrendList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    setTimeZone: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TimeZoneBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    setReminder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReminderBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    resetReminder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    addFreeze: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["FreezeBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    addExcuse: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExcuseBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    withdrawExcuse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                /** @description The id of the excuse's entry. */
                entryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listProgramExcuses: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramExcuseList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    excuseEveryone: {
        parameters: {
            query?: never;
            header?: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExcuseBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramExcuseAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    withdrawProgramExcuse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                excuseId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getSharedStreaks: {
        parameters: {
            query?: {
                /** @description Repeat it for each of up to 500 friends. */
                user?: string[];
                /** @description The first day that may count, such as the day on which they became friends. */
                since?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SharedStreakList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listEvents: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only this member's events. */
                userId?: string;
                /** @description Repeat it for several types. */
                type?: ("check_in" | "reward.paid" | "ledger.entry" | "freeze.used" | "freeze.earned" | "streak.broken" | "streak.at_risk" | "streak.restored" | "points.expiring")[];
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeedPage"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listWebhooks: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    createWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewWebhookAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    replaceWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    removeWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listDeliveries: {
        parameters: {
            query?: {
                /** @description `failing` is `failed`, and `pending` after a failed attempt. */
                state?: "pending" | "succeeded" | "failed" | "failing";
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    resendEvent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResendBody"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    exportProgram: {
        parameters: {
            query?: {
                contents?: "days" | "balances" | "ledger";
                format?: "csv" | "jsonl";
                /** @description Only members who changed on this day or later, each with all their rows. */
                since?: string;
                /** @description The first booking day, in the program's zone. */
                from?: string;
                /** @description The last booking day. */
                to?: string;
                /** @description Repeat it for several kinds. */
                kind?: ("daily" | "milestone" | "monthly" | "outage" | "item" | "weekly" | "grant" | "spend" | "freeze" | "make_up" | "make_up_cards" | "excuse" | "excuse_withdrawn" | "undo" | "zone_move" | "opening" | "adjustment" | "refund" | "revoke" | "expiry" | "merge" | "block" | "unblock")[];
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/x-ndjson": string;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    startImport: {
        parameters: {
            query?: {
                /** @description Checks the file and counts, but stores nothing. */
                dryRun?: string;
                encoding?: string;
                /**
                 * @description The zone of times that have no offset. By default the program's.
                 * @example Asia/Shanghai
                 */
                timeZone?: string;
                /** @description The column's name, or its number if the file has no header. */
                userColumn?: string;
                dateColumn?: string;
                /** @description In a file with one row a user, the days in a row. */
                streakColumn?: string;
                /** @description In a file with one row a user, the days in all. */
                totalColumn?: string;
                /** @description The column that tells whether a row is a check-in. */
                statusColumn?: string;
                /** @description What the values of the status column mean, such as `1:checked,2:made_up,0:missed`. */
                statusValues?: string;
                /** @description Columns that say nothing about a row, with commas between them. */
                ignoreColumns?: string;
                /** @description The order of day, month and year, where the dates leave it open. */
                dateFormat?: string;
                /** @description What the file holds, where its header and rows leave that open. */
                contents?: "days" | "streaks" | "balances";
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        /** @description The file's bytes. */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    exportMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberExport"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    mergeMember: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MergeBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    previewProgram: {
        parameters: {
            query?: {
                /** @description The day of the first check-in. */
                from?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PreviewBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listPrograms: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getProgram: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description Of the stored settings. The clock has no part in it. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    putProgram: {
        parameters: {
            query?: {
                /** @description Answers with the resulting settings, and stores nothing. */
                dryRun?: string;
            };
            header?: {
                /** @description The `ETag` that was read. If the settings have changed since, the answer is 412. */
                "If-Match"?: string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProgramBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    /** @description Of the stored settings. The clock has no part in it. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramAnswer"];
                };
            };
            201: {
                headers: {
                    /** @description Of the stored settings. The clock has no part in it. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    removeProgram: {
        parameters: {
            query: {
                /** @description The program's id, once more. */
                confirm: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    patchProgram: {
        parameters: {
            query?: {
                /** @description Answers with the resulting settings, and stores nothing. */
                dryRun?: string;
            };
            header?: {
                /** @description The `ETag` that was read. If the settings have changed since, the answer is 412. */
                "If-Match"?: string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProgramPatchBody"];
                "application/merge-patch+json": components["schemas"]["ProgramPatchBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    /** @description Of the stored settings. The clock has no part in it. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProgramAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listRevisions: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevisionList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    setClock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ClockBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClockAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getStatus: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StatusAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getLiveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The process is alive */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The Health Check is successful */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @example ok */
                        status?: string;
                        /**
                         * @example {
                         *       "database": {
                         *         "status": "up"
                         *       }
                         *     }
                         */
                        info?: {
                            [key: string]: {
                                status: string;
                            } & {
                                [key: string]: unknown;
                            };
                        } | null;
                        /** @example {} */
                        error?: {
                            [key: string]: {
                                status: string;
                            } & {
                                [key: string]: unknown;
                            };
                        } | null;
                        /**
                         * @example {
                         *       "database": {
                         *         "status": "up"
                         *       }
                         *     }
                         */
                        details?: {
                            [key: string]: {
                                status: string;
                            } & {
                                [key: string]: unknown;
                            };
                        };
                    };
                };
            };
            /** @description The Health Check is not successful */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @example error */
                        status?: string;
                        /**
                         * @example {
                         *       "database": {
                         *         "status": "up"
                         *       }
                         *     }
                         */
                        info?: {
                            [key: string]: {
                                status: string;
                            } & {
                                [key: string]: unknown;
                            };
                        } | null;
                        /**
                         * @example {
                         *       "redis": {
                         *         "status": "down",
                         *         "message": "Could not connect"
                         *       }
                         *     }
                         */
                        error?: {
                            [key: string]: {
                                status: string;
                            } & {
                                [key: string]: unknown;
                            };
                        } | null;
                        /**
                         * @example {
                         *       "database": {
                         *         "status": "up"
                         *       },
                         *       "redis": {
                         *         "status": "down",
                         *         "message": "Could not connect"
                         *       }
                         *     }
                         */
                        details?: {
                            [key: string]: {
                                status: string;
                            } & {
                                [key: string]: unknown;
                            };
                        };
                    };
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listBusiestUsers: {
        parameters: {
            query?: {
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BusyUserList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    changePoints: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PointsBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    refundEntry: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                /** @description The entry's id. */
                entryId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RefundBody"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listLedger: {
        parameters: {
            query?: {
                /** @description The first booking day, in the program's zone. */
                from?: string;
                /** @description The last booking day. */
                to?: string;
                /** @description Repeat it for several kinds. */
                kind?: ("daily" | "milestone" | "monthly" | "outage" | "item" | "weekly" | "grant" | "spend" | "freeze" | "make_up" | "make_up_cards" | "excuse" | "excuse_withdrawn" | "undo" | "zone_move" | "opening" | "adjustment" | "refund" | "revoke" | "expiry" | "merge" | "block" | "unblock")[];
                /** @description Latest first: by the day that an entry is for, or by when it was booked. */
                order?: "day" | "booked";
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    changePointsMany: {
        parameters: {
            query?: never;
            header: {
                /** @description Your own name for this request. Sent again, it changes nothing. */
                "Idempotency-Key": string;
            };
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PointsBatchBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PointsBatchAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getCycle: {
        parameters: {
            query?: {
                /**
                 * @description Used while the member has no zone of their own.
                 * @example Asia/Shanghai
                 */
                timeZone?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listBonuses: {
        parameters: {
            query?: {
                /**
                 * @description Used while the member has no zone of their own.
                 * @example Asia/Shanghai
                 */
                timeZone?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BonusList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listItems: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ItemList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getPointsReport: {
        parameters: {
            query: {
                from: string;
                to: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PointsReport"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    listJobs: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    startJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["JobBody"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getLeaderboard: {
        parameters: {
            query?: {
                /** @description Repeat it to rank up to 500 users among themselves. A user token must, and may add its own user. */
                user?: string[];
                /** @description All by default. Up to 100 without `user`. */
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                board: "streak" | "month" | "total" | "week";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getRank: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                board: "streak" | "month" | "total" | "week";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RankAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getDailyStats: {
        parameters: {
            query: {
                from: string;
                to: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DailyList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getActiveStats: {
        parameters: {
            query: {
                from: string;
                to: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Active"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getRetention: {
        parameters: {
            query: {
                from: string;
                to: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetentionList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getStreakSpread: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StreakList"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    putCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                campaign: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CampaignBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CampaignAnswer"];
                };
            };
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CampaignAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getParticipation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                campaign: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Joined"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    joinCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                campaign: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user had joined before */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JoinAnswer"];
                };
            };
            /** @description The user has just joined. Only one of many calls gets this */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JoinAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    leaveCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                campaign: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getReach: {
        parameters: {
            query: {
                from: string;
                to: string;
            };
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                action: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReachAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    recordReach: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                action: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReachBody"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    countReadMarks: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                list: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReadCount"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    changeReadMarks: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                list: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReadMarksBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReadCount"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    testReadMarks: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The program's id. The first start creates `daily`. */
                program: string;
                /** @description Your own id for the user: 1 to 128 bytes of UTF-8. */
                userId: string;
                list: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReadTestBody"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReadTestAnswer"];
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Prometheus's text format */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemBody"];
                };
            };
        };
    };
}
