import type { CallOptions, Client, Input, OperationName } from '@daymark/client';
import { useLanguage } from '../language';
import { isInconclusive } from '../network';
import { useSession } from '../session';
import { unconfirmed, type Unconfirmed } from './store';

type SendOnce = <Name extends OperationName>(
  name: Name,
  input: Input<Name> & Unconfirmed['input'],
  summary: string,
) => Promise<void>;

export async function send(client: Client, change: Unconfirmed): Promise<void> {
  const { name, input, idempotencyKey } = change;
  const operation = client[name] as (input: object, options: CallOptions) => Promise<unknown>;
  try {
    await operation(input, { idempotencyKey });
    unconfirmed.forget(change);
  } catch (error) {
    if (isInconclusive(error)) unconfirmed.keep({ ...change, isOnItsWay: false });
    else unconfirmed.forget(change);
    throw error;
  }
}

/**
 * For the operations that take an idempotency key. Until a change is confirmed, the same request reuses its key, and any
 * other for that member is refused, since it is most likely a second try in other words.
 */
export function useSendOnce(): SendOnce {
  const { t } = useLanguage();
  const { client } = useSession();
  return async (name, input, summary) => {
    const earlier = unconfirmed
      .all()
      .find(({ input: { program, userId } }) => program === input.program && userId === input.userId);
    if (earlier && JSON.stringify([earlier.name, earlier.input]) !== JSON.stringify([name, input])) {
      throw new Error(
        t(
          `"${earlier.summary}" may have gone through. Close this, and settle that first at the top of the page.`,
          `“${earlier.summary}”可能已经生效。请先关闭此窗口，在页面顶部处理该操作。`,
        ),
      );
    }
    const idempotencyKey = earlier?.idempotencyKey ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
    const change = { idempotencyKey, name, input, summary, isOnItsWay: true };
    unconfirmed.keep(change);
    await send(client, change);
  };
}
