import type { Schemas } from '@daymark/client';
import {
  ArrowDownUp,
  ChartColumn,
  KeyRound,
  ListChecks,
  SlidersHorizontal,
  UserSearch,
  Webhook,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { ImportPage } from '../import/import.page';
import { JobsPage } from '../jobs/jobs.page';
import { KeysPage } from '../keys/keys.page';
import { MemberPage } from '../member/member.page';
import { OverviewPage } from '../overview/overview.page';
import { RulesPage } from '../rules/rules.page';
import { WebhooksPage } from '../webhooks/webhooks.page';

export interface PageProps {
  readonly program: string;
  readonly settings: Schemas['ProgramAnswer'];
  readonly status: Schemas['StatusAnswer'];
  readonly subject?: string;
}

export interface PageEntry {
  readonly page: string;
  readonly name: readonly [english: string, chinese: string];
  readonly icon: LucideIcon;
  readonly view: ComponentType<PageProps>;
  readonly isForAdmin?: true;
}

export const PAGES: readonly [PageEntry, ...PageEntry[]] = [
  { page: '', name: ['Overview', '概览'], icon: ChartColumn, view: OverviewPage },
  { page: 'members', name: ['Members', '成员'], icon: UserSearch, view: MemberPage },
  { page: 'rules', name: ['Rules', '规则'], icon: SlidersHorizontal, view: RulesPage, isForAdmin: true },
  { page: 'import', name: ['Import and export', '导入与导出'], icon: ArrowDownUp, view: ImportPage, isForAdmin: true },
  { page: 'jobs', name: ['Jobs', '任务'], icon: ListChecks, view: JobsPage, isForAdmin: true },
  { page: 'webhooks', name: ['Webhooks', 'Webhook'], icon: Webhook, view: WebhooksPage, isForAdmin: true },
  { page: 'keys', name: ['Keys', '密钥'], icon: KeyRound, view: KeysPage, isForAdmin: true },
];
