import type { Schemas } from '@daymark/client';
import { Badge, Button, Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE } from '../queries';
import { linkTo } from '../route';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { Page, Panel } from '../ui/layout';
import { PagedList, Row } from '../ui/paged-list';
import { itemsGiven, nameIn } from './settings';

export function ItemsPage({ program, settings }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client, may } = useSession();
  const inUse = itemsGiven(settings.rewards);
  const toRules = may('server:manage') && (
    <Button component="a" variant="default" href={linkTo({ program, page: 'rules', subject: 'items' })}>
      {t('Change names and stock', '修改名称和库存')}
    </Button>
  );
  return (
    <Page
      title={t('Items', '奖品')}
      hint={t(
        'When a stock runs out, a draw picks among its other prizes, and any other reward pays its points alone.',
        '库存发完后，抽奖只在其余奖项中抽取，其他奖励只发积分。',
      )}
      actions={inUse.length > 0 && toRules}
    >
      <Panel title={t('Given and left', '发放与剩余')}>
        <PagedList
          name={['items', program]}
          read={(cursor) => client.listItems({ program, cursor, limit: 100 })}
          keyOf={({ code }) => code}
          refreshMs={() => LIVE.refetchInterval}
          empty={t(
            'No reward gives an item yet. Under Rules, press the gift beside a reward.',
            '还没有奖品。在“规则”页点击奖励旁的礼物图标即可添加。',
          )}
        >
          {(item) => <ItemRow {...item} isInUse={inUse.includes(item.code)} />}
        </PagedList>
      </Panel>
    </Page>
  );
}

function ItemRow({
  code,
  name,
  stock,
  given,
  isInUse,
}: Schemas['ItemList']['items'][number] & { isInUse: boolean }): ReactNode {
  const { t, number } = useLanguage();
  const title = nameIn(t('en', 'zh'), name);
  const details = [
    title && code,
    t(`${number(given)} given`, `已发 ${number(given)}`),
    stock !== null && t(`stock ${number(stock)}`, `库存 ${number(stock)}`),
    !isInUse && t('no reward gives it now', '当前没有奖励用到它'),
  ];
  return (
    <Row title={title ?? code} details={details}>
      {stock === null ? (
        <Badge color="gray">{t('No limit', '不限量')}</Badge>
      ) : (
        <>
          <Progress value={given < stock ? (100 * given) / stock : 100} w={100} aria-label={t('Given', '已发')} />
          <Badge color={given < stock ? 'teal' : 'red'}>
            {given < stock
              ? t(`${number(stock - given)} left`, `剩余 ${number(stock - given)}`)
              : t('Run out', '已发完')}
          </Badge>
        </>
      )}
    </Row>
  );
}
