import { tz } from 'moment-timezone';

/** What people call the larger zones. IANA names one city of each, in English. */
const CITIES: Readonly<Record<string, string>> = {
  'Asia/Shanghai':
    '北京 上海 广州 深圳 杭州 成都 重庆 武汉 南京 西安 天津 东八区 Beijing Peking Shenzhen Guangzhou Hangzhou Chengdu',
  'Asia/Hong_Kong': '香港',
  'Asia/Macau': '澳门',
  'Asia/Taipei': '台北',
  'Asia/Urumqi': '乌鲁木齐',
  'Asia/Tokyo': '东京 大阪 Osaka',
  'Asia/Seoul': '首尔',
  'Asia/Singapore': '新加坡',
  'Asia/Kuala_Lumpur': '吉隆坡',
  'Asia/Bangkok': '曼谷',
  'Asia/Ho_Chi_Minh': '胡志明市 河内 Hanoi Saigon',
  'Asia/Jakarta': '雅加达',
  'Asia/Manila': '马尼拉',
  'Asia/Kolkata': '新德里 孟买 Delhi Mumbai Bengaluru Calcutta',
  'Asia/Dubai': '迪拜',
  'Asia/Riyadh': '利雅得',
  'Europe/Istanbul': '伊斯坦布尔',
  'Europe/Moscow': '莫斯科',
  'Europe/London': '伦敦',
  'Europe/Paris': '巴黎',
  'Europe/Berlin': '柏林 法兰克福 Frankfurt Munich',
  'Europe/Madrid': '马德里 Barcelona',
  'Europe/Rome': '罗马 Milan',
  'Africa/Cairo': '开罗',
  'America/New_York': '纽约 华盛顿 美东 Washington Boston Eastern',
  'America/Chicago': '芝加哥 Houston Dallas Central',
  'America/Denver': '丹佛 Mountain',
  'America/Los_Angeles': '洛杉矶 旧金山 西雅图 美西 Seattle San Francisco',
  'America/Toronto': '多伦多 Montreal',
  'America/Vancouver': '温哥华',
  'America/Mexico_City': '墨西哥城',
  'America/Sao_Paulo': '圣保罗',
  'Australia/Sydney': '悉尼',
  'Australia/Melbourne': '墨尔本',
  'Pacific/Auckland': '奥克兰',
  UTC: '协调世界时 GMT',
};

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}\s_]|时间$/gu, '')
    .toLowerCase();
}

const REGIONS = ['en', 'zh-CN'].map((locale) => new Intl.DisplayNames(locale, { type: 'region' }));

/** Each zone with all that finds it. The larger ones come first. */
const TERMS = new Map(Object.entries(CITIES).map(([zone, cities]) => [zone, plain(`${zone}|${cities}`)]));
for (const country of tz.countries()) {
  const names = plain(REGIONS.map((regions) => regions.of(country)).join('|'));
  for (const zone of tz.zonesForCountry(country)) TERMS.set(zone, `${TERMS.get(zone) ?? plain(zone)}|${names}`);
}

/** By its name, a city or a country, in English or Chinese. */
export function findZones(search: string): string[] {
  const sought = plain(search);
  return [...TERMS].flatMap(([zone, terms]) => (terms.includes(sought) ? zone : []));
}

export function chineseCityOf(zone: string): string {
  return CITIES[zone]?.split(' ')[0] ?? '';
}
