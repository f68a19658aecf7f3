import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const ROOT = join(__dirname, '../..');

const pagesIn = (folder: string, recursive: boolean) =>
  readdirSync(join(ROOT, folder), { recursive, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(ROOT, folder, name));
const manual = pagesIn('docs', true);
const pages = [...pagesIn('.', false), ...pagesIn('deploy', true), ...manual];

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** As GitHub derives them from the headings. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([text, path, anchor]) => ({
    where: `${relative(ROOT, page)}: ${text.slice(2, -1)}`,
    file: path ? resolve(dirname(page), path) : page,
    anchor,
  }));

test('every relative link leads to a file, and to a heading if it names one', () => {
  const links = pages.flatMap(linksOf);
  const broken = links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)));

  expect(links.length).toBeGreaterThan(pages.length);
  expect(broken.map(({ where }) => where)).toEqual([]);
});

test('the index lists every page of the manual', () => {
  const index = join(ROOT, 'docs/README.md');
  const listed = [index, ...linksOf(index).map(({ file }) => file)];

  expect(manual.filter((page) => !listed.includes(page))).toEqual([]);
});
