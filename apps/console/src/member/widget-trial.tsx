import { useQueryClient } from '@tanstack/react-query';
import { createElement, useCallback, useEffect, useRef, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { SERVICE_URL, useSession } from '../session';
import { Panel } from '../ui/layout';
import type { Who } from './who';

/** The real widget, for trying a sandbox. It loads again whenever `revision` changes. */
export function WidgetTrial({ who: { program, userId }, revision }: { who: Who; revision: string }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const queries = useQueryClient();
  const widget = useRef<{ refresh?: () => Promise<void> }>(null);
  const attach = useCallback(
    (element: HTMLElement) => {
      const getToken = async (): Promise<string> => (await client.createToken({ program, userId })).token;
      const attached = new AbortController();
      widget.current = Object.assign(element, { getToken }) as object;
      for (const name of ['check-in', 'make-up', 'freeze']) {
        element.addEventListener(`daymark-${name}`, () => void queries.invalidateQueries(), {
          signal: attached.signal,
        });
      }
      void import(/* @vite-ignore */ `${SERVICE_URL}widget.js`);
      return (): void => attached.abort();
    },
    [client, queries, program, userId],
  );
  useEffect(() => void widget.current?.refresh?.(), [revision]);

  return (
    <Panel
      title={t('Try it as this user', '以该用户身份试用')}
      hint={t('The widget, as your page would show it', '与嵌入到你的页面中的组件相同')}
    >
      {createElement('daymark-check-in', { ref: attach, lang: t('en', 'zh-CN') })}
    </Panel>
  );
}
