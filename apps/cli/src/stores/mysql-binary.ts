import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LaunchError } from '../launch.error';
import { shellWord } from '../report';
import { writePrivateFile } from '../system/private-files';
import { type Binary, findBinaries, isSupported, obtainBinary, type Products } from './binaries';
import { installHint } from './installer';
import { flavourOfData } from './mysql-flavours';
import { isAtLeast, MARIADB, MYSQL } from './products';

/** Holds the series, such as 8.4, that may open the data. A later one would upgrade it as it starts, with no way back. */
const SERIES_FILE = 'daymark-series';
/** The servers' own notes of their versions, the latest last. */
const VERSION_FILES = ['mysql_upgrade_history', 'mariadb_upgrade_info', 'mysql_upgrade_info'];

/** The server for a data folder: one of the flavour and series that made it, or else one of `products`. */
export async function binaryFor(dataDir: string, products: Products): Promise<Binary> {
  const maker = flavourOfData(dataDir)?.product;
  if (!maker) return obtainBinary(products);

  const found = await findBinaries([MYSQL, MARIADB]);
  if (found[0] && found.every(({ product }) => product !== maker)) {
    throw new LaunchError(
      `${dataDir} was made by ${maker.name}, and ${found[0].product.name} (${found[0].path}) cannot read it. ` +
        `Put ${maker.name} on PATH, or choose another DAYMARK_DATA_DIR.`,
    );
  }
  const series = seriesOfData(dataDir);
  const fits = (binary: Binary): boolean =>
    binary.product === maker && isSupported(binary) && (series === undefined || seriesOf(binary.version) === series);
  const binary = found.find(fits) ?? (await obtainBinary([maker]));
  if (series === undefined || fits(binary)) return binary;

  const other = seriesOf(binary.version);
  const isNewer = isAtLeast(other, series);
  throw new LaunchError(
    [
      `${dataDir} belongs to ${maker.name} ${series}, and ${binary.path} is ${binary.version}, which ` +
        (isNewer ? 'would upgrade it with no way back.' : 'cannot read it.'),
      maker === MYSQL && series === MYSQL.oldestVersion
        ? `Put MySQL ${series} on PATH, or install it with: ${installHint([MYSQL])}`
        : `Put ${maker.name} ${series} on PATH.`,
      ...(isNewer
        ? [`To upgrade, copy the data folder and then run: echo ${other} > ${shellWord(join(dataDir, SERIES_FILE))}`]
        : []),
    ].join('\n'),
  );
}

export function keepSeries(dataDir: string, version: string): void {
  if (!existsSync(join(dataDir, SERIES_FILE))) writePrivateFile(join(dataDir, SERIES_FILE), `${seriesOf(version)}\n`);
}

function seriesOf(version: string): string {
  return version.split('.').slice(0, 2).join('.');
}

function seriesOfData(dataDir: string): string | undefined {
  const file = [SERIES_FILE, ...VERSION_FILES].map((name) => join(dataDir, name)).find((path) => existsSync(path));
  const version =
    file &&
    readFileSync(file, 'utf8')
      .match(/\d+(\.\d+)+/g)
      ?.at(-1);
  return version ? seriesOf(version) : undefined;
}
