import { shellWord } from '../report';

export interface Running {
  readonly url: string;
  readonly dataDir: string;
  readonly adminKeyFile?: string;
}

/** Says where the admin key is and never what it is, since this text ends up in logs. */
export function welcome({ url, dataDir, adminKeyFile }: Running): string {
  const key = adminKeyFile ? `$(cat ${shellWord(adminKeyFile)})` : '$DAYMARK_ADMIN_KEY';
  const checkIn = shellWord(`${url}/v1/programs/daily/users/alice/check-ins`);
  return `
Daymark is running at ${url}

  Console    ${url}/console/
  API docs   ${url}/docs
  Data       ${dataDir}
  Admin key  ${adminKeyFile ?? 'the value of DAYMARK_ADMIN_KEY'}

Check someone in:

  curl -X POST ${checkIn} -H "Authorization: Bearer ${key}"

`;
}
