import { Badge, Text } from '@mantine/core';
import type { Schemas } from '@daymark/client';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE } from '../queries';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { DialogButton } from '../ui/dialog-button';
import { Page, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { PagedList, Row } from '../ui/paged-list';
import { Changes } from './changes/changes';
import { isSame } from './draft/compare';
import type { Settings } from './settings';
import { useStore, useStored, type Stored } from './stored';

type Revision = Schemas['RevisionList']['items'][number] & { readonly before?: Settings };

export function RevisionsPage({ program }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  // A revision is shown against the one before it, which for the last of a page is the first of the next.
  const read = async (cursor?: string): Promise<{ items: Revision[]; next: string | null }> => {
    const { items, next } = await client.listRevisions({ program, cursor });
    const older = next === null ? [] : (await client.listRevisions({ program, cursor: next, limit: 1 })).items;
    return { items: items.map((item, index) => ({ ...item, before: (items[index + 1] ?? older[0])?.settings })), next };
  };
  return (
    <Page
      title={t('Revisions', '规则历史')}
      hint={t(
        'Going back makes a new revision. Nothing that was paid is counted again.',
        '恢复旧版会生成一个新版本，已发放的奖励不会重新计算。',
      )}
    >
      <Loaded query={useStored(program)}>
        {(stored) => (
          <Panel title={t('Newest first', '从新到旧')}>
            <PagedList
              name={['revisions', program]}
              refreshMs={() => LIVE.refetchInterval}
              read={read}
              keyOf={({ revision }) => String(revision)}
              empty={t('No revisions yet.', '还没有历史版本。')}
            >
              {(revision) => <RevisionRow {...{ program, stored }} {...revision} />}
            </PagedList>
          </Panel>
        )}
      </Loaded>
    </Page>
  );
}

function RevisionRow({
  program,
  stored,
  revision,
  at,
  by,
  settings,
  before,
}: Revision & { program: string; stored: Stored }): ReactNode {
  const { t, instant } = useLanguage();
  const { may } = useSession();
  const store = useStore(program);
  const title = t(`Revision ${revision}`, `第 ${revision} 版`);
  const isInForce = isSame(settings, stored.settings);
  return (
    <div role="group" aria-label={title}>
      <Row title={title} details={[instant(at), by, !before && t('the earliest that is kept', '最早的版本')]}>
        {isInForce && <Badge color="teal">{t('As the rules are now', '与当前规则相同')}</Badge>}
        {!isInForce && may('server:manage') && (
          <DialogButton
            label={t('Go back to this', '恢复此版本')}
            button={{ size: 'xs' }}
            submit={() => store(settings, stored)}
          >
            <Text size="sm">{t('These rules change at once:', '以下规则将立即改变：')}</Text>
            <Changes from={stored.settings} to={settings} />
          </DialogButton>
        )}
      </Row>
      {before && <Changes from={before} to={settings} />}
    </div>
  );
}
