/** Makes `User ID`, `user_id` and `ｕｓｅｒＩｄ` one name. All names in this file are written as it gives them. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function anyOf(names: string): RegExp {
  return new RegExp(`^(?:${names.replaceAll(' ', '|')})$`);
}

function bestFirst(names: string): RegExp[] {
  return names.split(' ').map(anyOf);
}

const CHECK_IN = '(?:sign(?:ed)?(?:in)?|check(?:ed)?in|clockin|签到|打卡)';
const MAKE_UP =
  '(?:makeup|madeup|backup|backfill(?:ed)?|repair(?:ed)?|resign|retro(?:active)?|supplement(?:ary)?|补签|补卡)';
const IN_A_ROW = '(?:streak|continu|consecutive|series|serial(?=day|sign)|连续|连签)';
const GREATEST = '(?:max|longest|best|highest|最长|最大|最高|最多)';
/** Rules out `streak_bonus`, `连签奖励`, `streak_start_date` and the like, which count no days. */
const OF_DAYS =
  '(?!.*(?:point|reward|bonus|score|freeze|start|date|time$|at$|id$|month|week|积分|奖励|日期|时间|月|周))';

export const USER_ID = anyOf(
  '(?:user|member|customer|account|player|student|employee|emp|staff)(?:id|no|number|code) uid (?:用户|会员|客户|员工|学员)(?:id|编号|号|卡号) 工号 学号',
);
/** The time at which a row was made: a check-in's in a history, but the sign-up in a table of members. */
export const CREATION = anyOf('createtime addtime createdat createdtime createdate gmtcreate 创建时间 创建日期');
export const CHECK_IN_DATE = new RegExp(`^${CHECK_IN}`);

/** What each column may be called, best name first. */
export const NAMES = {
  user: [USER_ID, anyOf('user member openid 用户 会员'), anyOf('username 用户名')],
  date: [
    anyOf(`${CHECK_IN}(?:date|日期) checkinday`),
    anyOf('date 日期'),
    anyOf(`${CHECK_IN}(?:time|at|时间)`),
    CREATION,
    // `day` comes last, because some systems keep the day of the streak in it.
    ...bestFirst('timestamp datetime time 时间 at day'),
  ],
  lastDate: [
    anyOf(`(?:last|latest|最后|最近|上次|最新)(?:一次)?${CHECK_IN}(?:date|day|time|at|on|日期|时间|日)?`),
    anyOf('last(?:check)?(?:date|day|time) (?:最后|最近|上次)(?:日期|时间)'),
  ],
  through: bestFirst('excusedthrough'),
  month: bestFirst('month signmonth yearmonth 月份 签到月份'),
  bitmap: bestFirst('signrecord signbitmap bitmap 签到记录'),
  /** Days in the month, in all or in a row, as the other columns suggest. */
  count: [anyOf(`${CHECK_IN}(?:days|count|num|times|天数|次数) checkins`), anyOf('days 天数')],
  streak: [anyOf(`${OF_DAYS}(?!.*${GREATEST}).*${IN_A_ROW}.* lasted`)],
  longest: [anyOf(`${OF_DAYS}(?=.*${GREATEST}).*(?:${IN_A_ROW}|days|天数).* longest`)],
  total: [
    anyOf(
      `${OF_DAYS}(?!.*(?:${IN_A_ROW}|${MAKE_UP}))(?=.*(?:total|cumulative|accumul|累计|累积|总)).*(?:${CHECK_IN}|day|count|times|天|次).*`,
    ),
    anyOf('total 累计 总计'),
  ],
  state: bestFirst('daystate'),
  deleted: bestFirst('deleted isdeleted isdelete isdel delflag deleteflag 已删除 是否删除'),
  deletedAt: bestFirst('deletedat deletetime 删除时间'),
  points: bestFirst(
    'points balance openingbalance points?balance point integral 积分 积分余额 (?:可用|剩余|当前)积分 余额',
  ),
  zone: bestFirst('timezone tz zone 时区'),
  freezes: bestFirst('freezes'),
  cards: bestFirst('makeupcards'),
  expiries: bestFirst('expiries'),
  blocked: bestFirst('blocked'),
  reminder: bestFirst('remindat'),
};

/** Columns that say what became of a row's day. A file may have several, and all are read. */
export const MARK_NAMES = {
  /** Yes means that the day counts. */
  done: anyOf(
    `(?:is|has|did|是否|已|是否已)?(?:${CHECK_IN}|checked|done|completed?|attended|present|valid|success|完成|出勤|有效|成功)(?:flag)? ${CHECK_IN}(?:status|state|状态)`,
  ),
  /** Yes means that it does not. */
  undone: anyOf(
    '(?:is|是否|已)?(?:missed|absent|cancell?ed|revoked|void|invalid|缺勤|缺卡|漏签|未签到|取消|撤销|作废)',
  ),
  madeUp: anyOf(`(?:is|是否|是否为)?${MAKE_UP}${CHECK_IN}?(?:flag|标记|标识)?`),
  /** Words, or codes that each system numbers in its own way. */
  status: anyOf(
    `status state value result outcome attendance (?:考勤|完成|出勤)?(?:状态|结果) ${CHECK_IN}(?:result|结果|情况)`,
  ),
  type: anyOf(`(?:${CHECK_IN}|record|操作|记录)?(?:type|kind|类型) action event`),
};

/** What a column that is not read may be, by its name. */
export const HINTS = {
  userKey:
    /^(?!序号|(?:row|record|log|sign|checkin|tenant|app|activity|task|habit|device)id).+(?:id|no|number|code|号)$|e?mail|phone|mobile|手机|邮箱/,
  balance: /^(?!.*(?:award|reward|earned|奖励|获得)).*(?:point|balance|score|credit|coin|integral|积分|余额|金币)/,
  accountDate:
    /regist|^reg|signup|join|update|modif|expir|birth|login|注册|入会|加入|开卡|更新|修改|过期|到期|生日|登录/,
  counter: /days|天数|次数|combo|^(?:count|times|run)$/,
  activity: anyOf('(?:habit|activity|task|campaign|习惯|活动|任务)(?:id|name|名称)?'),
  verdict: /sign|check|attend|valid|cancel|revok|refund|success|fail|miss|skip|status|state$|签|打卡|勤|效|撤|状态/,
  makeUp: new RegExp(`${MAKE_UP}(?:date|day|time|at|for|type|日期|时间|类型)$`),
  amount: /day|count|num|time|point|reward|score|天|数|积分|奖励/,
  /** Free text, or a yes or no about something else, such as `is_vip`. */
  aside: /^(?:is|has|是否)|note|remark|comment|memo|message|name|country|lang|locale|vip|备注|说明|留言|名/,
};
