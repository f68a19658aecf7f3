import type { Schemas } from '@daymark/client';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { PROGRESS_MS } from '../jobs/job-row';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { useSession } from '../session';
import type { Options } from './options-form';

export interface Upload {
  readonly file: File;
  readonly options: Options;
  readonly isCheck: boolean;
}

/** The latest check or import, from its upload to its job's end. */
export interface Attempt {
  readonly upload: Upload | undefined;
  readonly isUploading: boolean;
  readonly uploadError: Error | null;
  readonly job: Schemas['Job'] | undefined;
  readonly jobError: Error | null;
  readonly start: (upload: Upload) => void;
  readonly stop: () => void;
}

export function useAttempt(program: string): Attempt {
  const { t } = useLanguage();
  const { client } = useSession();
  const stopper = useRef<AbortController>(null);
  const sending = useMutation({
    mutationFn: async ({ file, options, isCheck }: Upload) => {
      const { signal } = (stopper.current = new AbortController());
      // A browser will not send a file that was saved again, and reports that as a fault of the network.
      await file
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => {
          throw new Error(
            t('The file has changed since you chose it. Choose it again.', '选择之后文件已被修改，请重新选择。'),
          );
        });
      const lists = {
        ignoreColumns: withPlainMarks(options.ignoreColumns),
        statusValues: withPlainMarks(options.statusValues),
      };
      return client.startImport({ program, ...options, ...lists, dryRun: String(isCheck), body: file }, { signal });
    },
  });
  const { data, error } = useApi(
    'getJob',
    { program, id: sending.data?.id ?? '' },
    {
      enabled: sending.isSuccess,
      refetchInterval: ({ state }) => (state.data?.state ?? 'running') === 'running' && PROGRESS_MS,
    },
  );
  const stop = (): void => {
    sending.reset();
    stopper.current?.abort();
  };
  return {
    upload: sending.variables,
    isUploading: sending.isPending,
    uploadError: sending.error,
    job: data ?? sending.data,
    jobError: error,
    start: (upload) => {
      stop();
      sending.mutate(upload);
    },
    stop,
  };
}

/** A Chinese keyboard types its own comma and colon. */
function withPlainMarks(list: string | undefined): string | undefined {
  return list?.replace(/[，、]/g, ',').replaceAll('：', ':');
}
