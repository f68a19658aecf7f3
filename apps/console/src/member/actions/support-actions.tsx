import { Button, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { addDays } from '../../days';
import { useLanguage } from '../../language';
import { useApi } from '../../queries';
import { useSession } from '../../session';
import { download } from '../../ui/download';
import { Failure } from '../../ui/failure';
import type { MemberProps } from '../who';
import { Block, Erase, Merge } from './account';
import { ChangeZone, Undo } from './corrections';
import { Excuse } from './excuse';
import { Grant } from './grant';
import { MakeUp } from './make-up';

export function SupportActions(props: MemberProps): ReactNode {
  const { t } = useLanguage();
  const { client, may } = useSession();
  const { who, member, settings } = props;
  const { missedDay = addDays(member.today, -1), missedThrough = missedDay } =
    useApi('getLastEnding', who).data?.ending ?? {};
  const exporting = useMutation({
    mutationFn: () => client.exportMember(who),
    onSuccess: (data) => download(`${who.program}-member.json`, new Blob([JSON.stringify(data, null, 2)])),
  });
  return (
    <>
      <Group gap="xs" role="group" aria-label={t('Actions', '操作')}>
        {may('server:excuse') && (
          <Excuse {...props} from={missedDay} to={missedThrough} label={t('Excuse days', '豁免日期')} />
        )}
        {may('user:protect') && <MakeUp {...props} missedDay={missedDay} />}
        {may('server:grant') && <Grant {...props} />}
        {may('server:write') && (
          <>
            <Undo {...props} />
            {settings.userTimeZones && <ChangeZone {...props} />}
            <Merge {...props} />
          </>
        )}
        <Button variant="default" loading={exporting.isPending} onClick={() => exporting.mutate()}>
          {t('Export', '导出')}
        </Button>
        {may('server:write') && (
          <>
            <Block {...props} />
            <Erase {...props} />
          </>
        )}
      </Group>
      <Failure error={exporting.error} />
    </>
  );
}
