import { DATE_ORDERS, dependsOnOrder, readMoment, type DateOrder } from './dates';
import { faultAt, quoted } from './import-fault';
import type { Row, Table } from './table';

const REMEDY = 'Say which with dateFormat, such as dateFormat=DD/MM/YYYY or dateFormat=MM/DD/YYYY.';

/** The one order of day, month and year in which all of a file's dates exist. It reads until that is known. */
export async function findDateOrder({ rows }: Table, column: number): Promise<DateOrder> {
  const dateOf = ({ cells }: Row): string => cells[column] ?? '';
  let orders: readonly DateOrder[] = DATE_ORDERS;
  let unclear: Row | undefined;
  for await (const row of rows()) {
    if (!dependsOnOrder(dateOf(row))) continue;
    const readings = orders.map((order) => readMoment(dateOf(row), order));
    const possible = orders.filter((_, index) => readings[index] !== null);
    // A date that exists in no order is reported with its line by the reader.
    if (possible.length > 0) orders = possible;
    if (orders.length === 1) break;
    if (new Set(readings.filter(Boolean).map((moment) => JSON.stringify(moment))).size > 1) unclear ??= row;
  }
  if (orders.length > 1 && unclear)
    throw faultAt(
      unclear.line,
      'unclear_date_order',
      `it is unclear which part of ${quoted(dateOf(unclear))} is the day. ${REMEDY}`,
      { value: dateOf(unclear) },
    );
  return orders[0] ?? 'dmy';
}
