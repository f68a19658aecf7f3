import type { Schemas } from '@daymark/client';
import {
  ArrowDownUp,
  ChartColumn,
  Coins,
  Download,
  Gift,
  History,
  KeyRound,
  ListChecks,
  ScrollText,
  SlidersHorizontal,
  Umbrella,
  UserSearch,
  Webhook,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { AuditPage } from '../audit/audit.page';
import { ExcusesPage } from '../excuses/excuses.page';
import { ExportPanel } from '../import/export-panel';
import { ImportPage } from '../import/import.page';
import { JobsPage } from '../jobs/jobs.page';
import { KeysPage } from '../keys/keys.page';
import { MemberPage } from '../member/member.page';
import { OverviewPage } from '../overview/overview.page';
import { PointsPage } from '../points/points.page';
import { ItemsPage } from '../rules/items.page';
import { RevisionsPage } from '../rules/revisions.page';
import { RulesPage } from '../rules/rules.page';
import type { Session } from '../session';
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
  readonly isFor: (session: Session) => boolean;
  readonly isOfAllPrograms?: true;
}

const anyone = (): boolean => true;
const managers = ({ may }: Session): boolean => may('server:manage');
const admin = ({ may }: Session): boolean => may('admin');
/** A file can set balances, so a key with a limit on what it gives may not import. */
const importers = (session: Session): boolean => managers(session) && session.maxGrant === null;
const exporters = (session: Session): boolean => session.may('server:export') && !importers(session);

export const PAGES: readonly [PageEntry, ...PageEntry[]] = [
  { page: '', name: ['Overview', '概览'], icon: ChartColumn, view: OverviewPage, isFor: anyone },
  { page: 'members', name: ['Members', '成员'], icon: UserSearch, view: MemberPage, isFor: anyone },
  { page: 'points', name: ['Points report', '积分报表'], icon: Coins, view: PointsPage, isFor: anyone },
  { page: 'excuses', name: ['Excuses for everyone', '全员豁免'], icon: Umbrella, view: ExcusesPage, isFor: anyone },
  { page: 'rules', name: ['Rules', '规则'], icon: SlidersHorizontal, view: RulesPage, isFor: managers },
  { page: 'revisions', name: ['Revisions', '规则历史'], icon: History, view: RevisionsPage, isFor: anyone },
  { page: 'items', name: ['Items', '奖品'], icon: Gift, view: ItemsPage, isFor: anyone },
  { page: 'import', name: ['Import and export', '导入与导出'], icon: ArrowDownUp, view: ImportPage, isFor: importers },
  { page: 'import', name: ['Export', '导出'], icon: Download, view: ExportPanel, isFor: exporters },
  { page: 'jobs', name: ['Jobs', '任务'], icon: ListChecks, view: JobsPage, isFor: managers },
  { page: 'webhooks', name: ['Webhooks', 'Webhook'], icon: Webhook, view: WebhooksPage, isFor: managers },
  { page: 'keys', name: ['Keys', '密钥'], icon: KeyRound, view: KeysPage, isFor: admin, isOfAllPrograms: true },
  {
    page: 'audit',
    name: ['Audit log', '审计日志'],
    icon: ScrollText,
    view: AuditPage,
    isFor: admin,
    isOfAllPrograms: true,
  },
];
