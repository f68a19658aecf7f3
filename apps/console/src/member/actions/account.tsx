import { Text, TextInput } from '@mantine/core';
import { useDebouncedState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import { useApi } from '../../queries';
import { useSession } from '../../session';
import { DialogButton, type Fields } from '../../ui/dialog-button';
import { NoteInput, noteOf, ReasonInput } from '../../ui/inputs';
import { useSendOnce } from '../../unconfirmed/send-once';
import type { MemberProps } from '../who';

const TYPING_MS = 300;

export function Block({ who, member }: MemberProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  // Two dialogs, so that one whose answer was lost cannot turn into its opposite.
  return member.blocked ? (
    <DialogButton key="unblock" label={t('Unblock', '解除封禁')} submit={() => client.unblockMember(who)}>
      <Text size="sm">
        {t(
          'The user can check in again, and returns to the leaderboards. If the block was a mistake, also excuse its days.',
          '用户可以重新签到，并回到排行榜。如果是误封，请再豁免封禁期间的日期。',
        )}
      </Text>
    </DialogButton>
  ) : (
    <DialogButton
      key="block"
      label={t('Block', '封禁')}
      isDestructive
      submit={(fields) => client.blockMember({ ...who, body: { reason: fields.text('reason'), note: noteOf(fields) } })}
    >
      <Text size="sm">
        {t(
          'The user can no longer check in, buy or spend, and leaves the leaderboards. Their days and points stay.',
          '用户将无法签到、购买或消费积分，并从排行榜上移除。已有的签到和积分保留。',
        )}
      </Text>
      <ReasonInput description={t('The user cannot see it.', '用户看不到此原因。')} data-autofocus />
      <NoteInput />
    </DialogButton>
  );
}

export function Merge({ who, member }: MemberProps): ReactNode {
  const { t } = useLanguage();
  const sendOnce = useSendOnce();
  const merge = (fields: Fields): Promise<void> => {
    const body = { from: fields.text('from').trim(), note: noteOf(fields) };
    return sendOnce('mergeMember', { ...who, body }, `${t('Merge', '合并')} ${body.from}`);
  };
  return (
    <DialogButton label={t('Merge', '合并')} button={{ disabled: member.blocked }} submit={merge}>
      <Text size="sm" className="users-text">
        {t(
          `The other user's days, points, freezes and cards move to ${who.userId}. A day that both were paid for is paid once. This cannot be undone.`,
          `另一用户的签到、积分、保护卡和补签卡将并入 ${who.userId}。双方都领过的奖励只保留一份。合并无法撤销。`,
        )}
      </Text>
      <OtherUserInput program={who.program} />
      <NoteInput />
    </DialogButton>
  );
}

/** The service merges any id, so this shows whom a typed one names. */
function OtherUserInput({ program }: { program: string }): ReactNode {
  const { t, number } = useLanguage();
  const [userId, setUserId] = useDebouncedState('', TYPING_MS);
  const other = useApi('getMember', { program, userId }, { enabled: userId !== '' }).data;
  return (
    <div>
      <TextInput
        name="from"
        label={t('Id of the other user', '另一用户的 ID')}
        required
        autoComplete="off"
        data-autofocus
        onChange={({ target }) => setUserId(target.value.trim())}
      />
      <Text size="sm" c="dimmed" mt={4} mih="1lh" aria-live="polite">
        {other &&
          (other.firstDay === null && other.points === 0
            ? t('No days or points are stored under this id.', '此 ID 下没有签到或积分记录。')
            : t(
                `Days: ${number(other.totalDays)} · Points: ${number(other.points)}`,
                `累计 ${number(other.totalDays)} 天 · ${number(other.points)} 积分`,
              ))}
      </Text>
    </div>
  );
}

export function Erase({ who }: MemberProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const erase = ({ text }: Fields): Promise<void> =>
    text('confirm') === who.userId
      ? client.eraseMember(who)
      : Promise.reject(new Error(t('That is another id.', 'ID 不一致。')));
  return (
    <DialogButton label={t('Erase', '删除')} isDestructive submit={erase}>
      <Text size="sm">
        {t(
          'This removes the days, the points, the events and any block of this member for good.',
          '将永久删除该成员的签到、积分、事件和封禁状态，无法恢复。',
        )}
      </Text>
      <TextInput
        name="confirm"
        label={t('Type the user id', '请输入用户 ID')}
        required
        autoComplete="off"
        data-autofocus
      />
    </DialogButton>
  );
}
