import type { WordsByCode } from './words';

/** These stand under a field, or after its name. */
export const FIELD_WORDS: WordsByCode = {
  before_start: ['Is before the first day', '不能早于开始日期'],
  fixed: ['Cannot change once the program has a member', '活动已有成员，不能再修改'],
  longer_than_period: ['At most {max} days fit the period', '一个周期最多 {max} 天'],
  min_above_max: ['The most is below the least', '上限不能小于下限'],
  missing: ['Is needed', '必填'],
  must_equal: ['Must be “{value}”', '必须是“{value}”'],
  needs_daily_streak: ['Needs a streak that counts days', '仅适用于按天连签'],
  no_day_left: ['Leave a day to check in', '至少留一天用于签到'],
  not_a_cursor: ['The list has changed. Reload the page', '列表已变化，请刷新页面'],
  not_a_date: ['Needs a date that exists', '请输入存在的日期'],
  not_a_key_name: [
    'Use letters, digits, spaces and . _ @ -, and start with a letter or a digit',
    '只能使用文字、数字、空格和 . _ @ -，且以文字或数字开头',
  ],
  not_a_month: ['Needs a month', '请输入月份'],
  not_a_program_id: [
    'Use up to 40 lower-case letters, digits and hyphens, with no hyphen first',
    '只能使用小写字母、数字和连字符，最多 40 个，且不以连字符开头',
  ],
  not_a_time: ['Needs a time of day', '请输入时间'],
  not_a_url: ['Needs an address that starts with http:// or https://', '请输入以 http:// 或 https:// 开头的网址'],
  not_a_user_id: ['Needs 1 to 128 bytes, with no space at either end', '须为 1 至 128 字节，且首尾没有空格'],
  not_a_zone: ['Choose a zone from the list', '请从列表中选择时区'],
  not_above: ['Must be above {min}', '必须大于 {min}'],
  not_an_instant: ['Needs a date and a time', '请输入日期和时间'],
  not_applicable: ['Does not go with the other choices', '与其他选项不能同时使用'],
  not_in_future: ['Must be in the future', '必须晚于现在'],
  not_one_of: ['Must be one of {values}', '必须是以下之一：{values}'],
  not_status_values: ['Write it like 1:checked,2:made_up,0:missed', '请按 1:checked,2:made_up,0:missed 的格式填写'],
  out_of_years: ['Must lie in the years {first} to {last}', '年份须在 {first} 至 {last} 之间'],
  range_too_long: ({ unit }) =>
    unit === 'month'
      ? ['The range may have {max} months', '范围最多 {max} 个月']
      : ['The range may have {max} days', '范围最多 {max} 天'],
  repeated: ['Two lines are for the same count', '有两行的条件相同'],
  reserved: ['This name is reserved', '该名称已被保留'],
  same_user: ['Must be another user', '必须是另一位用户'],
  streak_or_total: ['Needs either a streak or a total', '须填写连签数或累计天数之一'],
  too_big: ['At most {max}', '不能大于 {max}'],
  too_few: ['Needs at least {min}', '至少需要 {min} 项'],
  too_long: ['At most {max} characters', '最多 {max} 个字符'],
  too_many: ['At most {max} entries', '最多 {max} 项'],
  too_precise: ['At most {decimals} decimals', '最多 {decimals} 位小数'],
  too_short: ({ min }) => (min === 1 ? ['Is needed', '必填'] : ['At least {min} characters', '至少 {min} 个字符']),
  too_small: ['At least {min}', '不能小于 {min}'],
  unknown_field: ['The service does not know this. Reload the page', '服务不支持此项，请刷新页面'],
  unreadable: ['Cannot be read', '无法读取'],
  url_refused: [
    'The host is unknown, or is in a private network that DAYMARK_WEBHOOK_PRIVATE_NETWORKS does not list',
    '无法解析该主机，或它位于 DAYMARK_WEBHOOK_PRIVATE_NETWORKS 未列出的内网',
  ],
  url_with_password: ['May not hold a user name or a password', '不能包含用户名或密码'],
  wrong_format: ['Is not written as it must be', '格式不正确'],
  wrong_shape: ['Is not a value that fits here', '此处不能使用该值'],
  wrong_type: ({ expected }) =>
    expected === 'int'
      ? ['Needs a whole number', '请输入整数']
      : expected === 'number'
        ? ['Needs a number', '请输入数字']
        : ['Is missing or of the wrong kind', '未填写或类型不对'],
  zero: ['Must not be 0', '不能为 0'],
};
