import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useOwnKey, useSession } from '../session';
import { Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';

/** A link may lead to a program that is newer than this tab's list, so this asks again before it says that there is none. */
export function NoProgram(): ReactNode {
  const { t } = useLanguage();
  const { client, may } = useSession();
  const { data, error, isFetchedAfterMount } = useOwnKey(client);
  return (
    <Loaded query={{ data: isFetchedAfterMount && !error ? data : undefined, error }}>
      {({ programs }) => (
        <Empty>
          {programs.length > 0
            ? t('This key has no such program. Choose one in the menu.', '此密钥下没有这个活动，请在菜单中选择。')
            : may('admin')
              ? t('There are no programs yet. Create one in the menu.', '还没有活动，请在菜单中新建。')
              : t("None of this key's programs exists yet.", '此密钥可用的活动尚未创建。')}
        </Empty>
      )}
    </Loaded>
  );
}
