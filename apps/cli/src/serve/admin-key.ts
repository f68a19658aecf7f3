import { MIN_ADMIN_KEY_LENGTH } from '@daymark/common';
import { LaunchError } from '../launch.error';
import { keptSecret } from '../system/private-files';

export interface AdminKey {
  value: string;
  /** Absent when the key comes from DAYMARK_ADMIN_KEY. */
  file?: string;
}

export function adminKeyFor(configured: string | undefined, file: string): AdminKey {
  if (configured) return { value: configured };
  const value = keptSecret(file);
  if (!value) throw new LaunchError(`${file} is empty. Delete it to have a new admin key made.`);
  if (value.length < MIN_ADMIN_KEY_LENGTH) {
    throw new LaunchError(
      `The key in ${file} has under ${MIN_ADMIN_KEY_LENGTH} characters. Delete the file to have a new one made.`,
    );
  }
  return { value, file };
}
