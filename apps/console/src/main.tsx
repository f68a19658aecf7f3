import '@mantine/core/styles.css';
import '@mantine/charts/styles.css';
import './console.css';
import { createTheme, MantineProvider } from '@mantine/core';
import { createRoot } from 'react-dom/client';
import { LanguageProvider } from './language';
import { openPagesAtTop } from './route';
import { SessionProvider } from './session';
import { Shell } from './shell/shell';
import { SignIn } from './shell/sign-in';

const FONTS = 'Inter, system-ui, sans-serif';

const theme = createTheme({
  primaryColor: 'flame',
  primaryShade: 7,
  colors: {
    flame: [
      '#fff7ed',
      '#ffedd5',
      '#fed7aa',
      '#fdba74',
      '#fb923c',
      '#f97316',
      '#ea580c',
      '#c2410c',
      '#9a3412',
      '#7c2d12',
    ],
  },
  defaultRadius: 'md',
  fontFamily: FONTS,
  headings: { fontFamily: FONTS, fontWeight: '650' },
  respectReducedMotion: true,
  components: { Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 600, miw: 'max-content' } } },
});

openPagesAtTop();
createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme} defaultColorScheme="auto">
    <LanguageProvider>
      <SessionProvider signIn={SignIn}>
        <Shell />
      </SessionProvider>
    </LanguageProvider>
  </MantineProvider>,
);
