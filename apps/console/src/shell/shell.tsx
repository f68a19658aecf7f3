import { AppShell, Burger, Container, Group, NativeSelect, NavLink, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { BookOpen, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { goTo, linkTo, useRoute } from '../route';
import { useSession } from '../session';
import { Loaded } from '../ui/loaded';
import { UnconfirmedChanges } from '../unconfirmed/unconfirmed-changes';
import { NewProgram } from './new-program';
import { NoProgram } from './no-program';
import { Notices } from './notices';
import { PAGES, type PageEntry } from './pages';
import { Brand, Preferences } from './preferences';
import { SandboxBar } from './sandbox-bar';

export function Shell(): ReactNode {
  const { t, instant } = useLanguage();
  const session = useSession();
  const { name, programs, expiresAt, may, signOut } = session;
  const route = useRoute();
  const [isMenuOpen, menu] = useDisclosure();
  const program = route.program || programs[0];
  const pages = PAGES.filter(({ isFor }) => isFor(session));
  const current = pages.find(({ page }) => page === route.page) ?? PAGES[0];
  const isKnown = program !== undefined && programs.includes(program);

  return (
    <AppShell header={{ height: 56 }} navbar={{ width: 232, breakpoint: 'sm', collapsed: { mobile: !isMenuOpen } }}>
      <AppShell.Header>
        <Group h="100%" px="md" justify="space-between" wrap="nowrap">
          <Group gap="sm" wrap="nowrap">
            <Burger
              opened={isMenuOpen}
              onClick={menu.toggle}
              hiddenFrom="sm"
              size="sm"
              aria-label={t('Menu', '菜单')}
            />
            <Brand />
          </Group>
          <Preferences />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="sm" style={{ overflowY: 'auto' }}>
        <Stack gap="xs" mb="md">
          <NativeSelect
            label={t('Program', '活动')}
            data={isKnown ? programs : ['', ...programs]}
            value={isKnown ? program : ''}
            onChange={({ target }) => goTo({ program: target.value, page: current.page })}
          />
          {may('admin') && <NewProgram onDone={menu.close} />}
        </Stack>
        {isKnown &&
          pages.map(({ page, name, icon: Icon }) => (
            <NavLink
              key={page}
              href={linkTo({ program, page })}
              label={t(...name)}
              leftSection={<Icon size={17} />}
              bdrs="md"
              py={6}
              aria-current={page === current.page ? 'page' : undefined}
              onClick={menu.close}
            />
          ))}
        <NavLink
          mt="auto"
          bdrs="md"
          href="../docs"
          target="_blank"
          label={t('API reference', 'API 文档')}
          leftSection={<BookOpen size={17} />}
        />
        <NavLink
          component="button"
          bdrs="md"
          onClick={signOut}
          label={t('Sign out', '退出登录')}
          description={expiresAt === null ? name : `${name} · ${t('until', '有效期至')} ${instant(expiresAt)}`}
          leftSection={<LogOut size={17} />}
        />
      </AppShell.Navbar>
      <AppShell.Main>
        <Container size="xl" py="md">
          {isKnown ? (
            <ProgramPage key={program} program={program} entry={current} subject={route.subject} />
          ) : (
            <NoProgram key={program} />
          )}
        </Container>
      </AppShell.Main>
    </AppShell>
  );
}

function ProgramPage({ program, entry, subject }: { program: string; entry: PageEntry; subject?: string }): ReactNode {
  const [settings, status] = [useApi('getProgram', { program }, LIVE), useApi('getStatus', { program }, LIVE)];
  const data = settings.data && status.data && { program, subject, settings: settings.data, status: status.data };
  return (
    <Loaded query={{ data, error: settings.error ?? status.error }}>
      {(props) => (
        <>
          {props.settings.clock !== null && !entry.isOfAllPrograms && <SandboxBar {...props} />}
          <Notices {...props} />
          <UnconfirmedChanges />
          <entry.view {...props} />
        </>
      )}
    </Loaded>
  );
}
