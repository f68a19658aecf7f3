import type { WordsByCode } from './words';

/** The service's problems, and the client's own two. */
export const PROBLEM_WORDS: WordsByCode = {
  unreachable: ['Daymark did not answer. Check the network, and try again.', 'Daymark 没有响应。请检查网络后重试。'],
  unexpected_answer: [
    'Something other than Daymark answered, perhaps a proxy. Try again shortly.',
    '收到的不是 Daymark 的响应，可能来自代理。请稍后重试。',
  ],
  action_limit: ['A program may count {max} actions a day.', '每个活动每天最多统计 {max} 种行为。'],
  calendar_is_fixed: [
    "The program has members, so what a streak counts and the week's first day are fixed.",
    '活动已有成员，连签方式和每周起始日不能再改。',
  ],
  campaign_limit: ['A program may have {max} campaigns.', '每个活动最多有 {max} 个推广。'],
  campaign_not_found: ['There is no such campaign.', '没有这个推广。'],
  clock_moves_forward_only: [
    "The sandbox's clock is already past that time, and only moves forward.",
    '沙盒时钟已过该时间，且只能向前拨。',
  ],
  day_not_missed: ({ state }) =>
    state === 'open'
      ? ['{day} has not ended yet.', '{day} 还没有结束。']
      : ['{day} was not missed.', '{day} 没有漏签。'],
  entry_not_found: ["The member's ledger has no such entry.", '该成员的流水中没有这条记录。'],
  event_not_found: ['The event is gone: events are kept for 7 days.', '找不到该事件：事件只保留 7 天。'],
  excuse_limit: ['The limit of {max} excuses is reached.', '豁免次数已达上限（{max} 次）。'],
  excuse_not_found: ['There is no such excuse.', '没有这条豁免记录。'],
  forbidden: ({ because }) =>
    because === 'max_grant'
      ? [
          'A key with a limit on grants may not import, since a file can set balances.',
          '设有发放上限的密钥不能导入，因为文件可以设置余额。',
        ]
      : ['This key may not do that.', '此密钥没有该操作的权限。'],
  freeze_limit: ({ max }) =>
    max === 0
      ? ['The program has no freezes.', '本活动未开启保护卡。']
      : ['A member may hold {max} freezes.', '每位成员最多持有 {max} 张保护卡。'],
  grant_too_large: [
    'That comes to {points} points, and this key may give {max} at a time.',
    '这将发放 {points} 积分，而此密钥单次最多发放 {max}。',
  ],
  idempotency_key_reused: [
    'An earlier try went through with other values. Close this form, and look at the ledger.',
    '之前的一次提交已生效，且内容不同。请关闭表单并查看流水。',
  ],
  in_the_future: ['That time has not come yet.', '该时间尚未到来。'],
  insufficient_points: ({ because }) =>
    because === 'expired'
      ? ['The points of that grant have expired.', '这笔发放的积分已过期。']
      : ['This takes {needed} points, and the member has {held}.', '积分不足：需要 {needed}，该成员只有 {held}。'],
  internal_error: [
    "Something went wrong in Daymark. The server's log has the cause.",
    'Daymark 内部出错，原因见服务器日志。',
  ],
  invalid_request: ['Something that was entered is not valid.', '输入有误。'],
  job_not_found: ['There is no such job.', '没有这个任务。'],
  key_name_taken: ['There is already a key named “{name}”.', '已有名为“{name}”的密钥。'],
  key_not_found: ['There is no such key. It may have been revoked.', '没有这个密钥，可能已被吊销。'],
  make_up_limit: ({ max }) =>
    max === 0
      ? ['The program has no make-ups.', '本活动未开启补签。']
      : [
          'A member may make up {max} days a month. This takes {needed}, and {left} are left.',
          '每月最多补签 {max} 天。本次需要 {needed} 天，还剩 {left} 天。',
        ],
  member_blocked: ['The member is blocked.', '该成员已被封禁。'],
  no_card: [
    'This takes {needed} make-up cards, and the member has {held}.',
    '补签卡不足：需要 {needed} 张，该成员只有 {held} 张。',
  ],
  not_a_sandbox: ['Only a sandbox has a clock to move.', '只有沙盒可以拨动时钟。'],
  not_found: ['The service does not know this request. Reload the page.', '服务不支持该请求，请刷新页面。'],
  not_refundable: ['Only a spend or a grant can be refunded.', '只有消费或发放可以退回。'],
  not_today: ["Only today's check-in can be undone, and today is {today}.", '只能撤销今天的签到，今天是 {today}。'],
  nothing_to_repair: ['No day has been missed since a streak.', '没有需要修复的断签。'],
  points_limit: ['A grant cannot raise a balance above {max}.', '发放后的余额不能超过 {max}。'],
  price_changed: ['The price has changed, and is now {price} points.', '价格已变为 {price} 积分。'],
  program_closed: ({ day }) =>
    day === undefined
      ? ['The program has ended.', '活动已结束。']
      : ['The program is closed on {day}.', '{day} 不在活动期内。'],
  program_not_found: ['There is no such program. It may have been removed.', '活动不存在，可能已被删除。'],
  rate_limited: ['Too many requests. Wait a moment, and try again.', '请求过于频繁，请稍后重试。'],
  read_mark_limit: [
    'A user may have {lists} lists of marks, in {blocks} blocks.',
    '每位用户最多有 {lists} 个标记列表、{blocks} 个数据块。',
  ],
  refund_exceeds_entry: ["Only {left} of the entry's points are left to refund.", '这条记录只剩 {left} 积分可退。'],
  repair_first: [
    "A member's row in MySQL cannot be read. Run a repair first.",
    'MySQL 中有成员数据无法读取，请先运行修复。',
  ],
  report_not_ready: [
    'The figures for these days are still being booked. Try again in a minute.',
    '这些日期的数据仍在入账，请一分钟后重试。',
  ],
  report_too_large: [
    'A figure is too large for the report: {points}. Choose fewer days.',
    '有数字超出报表范围：{points}。请缩小日期范围。',
  ],
  settings_changed: ['Someone else has changed the rules since you opened them.', '你打开页面后，规则已被他人修改。'],
  too_large: ['That is too large: the limit is {max}.', '内容过大，上限为 {max}。'],
  too_slow: ['Sending that took too long. Check the network, and try again.', '发送超时。请检查网络后重试。'],
  too_late: ['That is too long ago: the rules allow {days} days back.', '已超过期限：规则只允许 {days} 天以内。'],
  unauthorized: ['The key is not valid, or has expired.', '密钥无效或已过期。'],
  unavailable: ['Daymark cannot do this just now. Try again shortly.', '服务暂时不可用，请稍后重试。'],
  unreadable_file: [
    'The file cannot be read for certain, so nothing was imported.',
    '文件无法准确读取，未导入任何数据。',
  ],
  webhook_limit: ['A program may have {max} webhooks.', '每个活动最多有 {max} 个 Webhook。'],
  webhook_not_found: ['There is no such webhook. It may have been removed.', '没有这个 Webhook，可能已被删除。'],
};
