import { Button, Grid, Group, Stack, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { goTo } from '../route';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { fieldsOf } from '../ui/dialog-button';
import { Empty, Page } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { SupportActions } from './actions/support-actions';
import { Endings } from './endings';
import { Figures } from './figures';
import { Ledger } from './ledger';
import { useLiveMember } from './live-member';
import { MemberNotices } from './member-notices';
import type { MemberProps } from './who';
import { WidgetTrial } from './widget-trial';
import { YearCalendar } from './year-calendar';

export function MemberPage({ program, settings, subject }: PageProps): ReactNode {
  const { t } = useLanguage();
  const search = (
    <form onSubmit={(event) => goTo({ program, page: 'members', subject: fieldsOf(event).text('userId').trim() })}>
      <Group gap="xs" wrap="nowrap">
        <TextInput
          name="userId"
          aria-label={t('User id', '用户 ID')}
          placeholder={t('User id', '用户 ID')}
          leftSection={<Search size={16} />}
          required
          autoComplete="off"
        />
        <Button type="submit" miw="max-content">
          {t('Look up', '查询')}
        </Button>
      </Group>
    </form>
  );
  return (
    <Page key={subject} title={subject ?? t('Members', '成员')} actions={search}>
      {subject ? (
        <Member who={{ program, userId: subject }} settings={settings} />
      ) : (
        <Empty>{t('Enter the id that your app uses for the user.', '请输入你的应用中该用户的 ID。')}</Empty>
      )}
    </Page>
  );
}

function Member({ who, settings }: Omit<MemberProps, 'member'>): ReactNode {
  const { query, revision, isBlank } = useLiveMember(who);
  const hasTrial = useSession().may('user:write') && settings.clock !== null;
  return (
    <Loaded query={query}>
      {(member) => {
        const props = { who, member, settings };
        return (
          <>
            <MemberNotices {...props} isBlank={isBlank} />
            <Figures {...props} />
            <SupportActions {...props} />
            <Grid>
              <Grid.Col span={{ base: 12, lg: 7 }}>
                <Stack>
                  <YearCalendar who={who} today={member.today} firstDay={member.firstDay} />
                  <Endings {...props} />
                </Stack>
              </Grid.Col>
              <Grid.Col span={{ base: 12, lg: 5 }} order={{ base: hasTrial ? -1 : 0, lg: 0 }}>
                <Stack>
                  {hasTrial && <WidgetTrial who={who} revision={revision + JSON.stringify(settings)} />}
                  <Ledger {...props} />
                </Stack>
              </Grid.Col>
            </Grid>
          </>
        );
      }}
    </Loaded>
  );
}
