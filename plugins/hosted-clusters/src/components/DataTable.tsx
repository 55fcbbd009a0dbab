import {
  Cell,
  Column,
  Row,
  TableBody,
  TableHeader,
  TableRoot,
  type TableRootProps,
} from '@backstage/ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './components.module.css';

export interface DataColumn<T> {
  id: string;
  label: string;
  width?: string;
  sortable?: boolean;
  cell(row: T): ReactNode;
}

interface Props<T> extends Omit<TableRootProps, 'children'> {
  'aria-label': string;
  /** The first names the row. */
  columns: DataColumn<T>[];
  rows: T[];
  keyOf(row: T): string;
}

/** Built from the parts of `Table`, which itself takes no accessible name. */
export function DataTable<T>(props: Props<T>): ReactElement {
  const { columns, rows, keyOf, ...table } = props;
  return (
    <div className={styles.table}>
      <TableRoot key={columns.length} {...table}>
        <TableHeader>
          {columns.map(({ id, label, width, sortable }, index) => (
            <Column
              key={id}
              id={id}
              isRowHeader={index === 0}
              allowsSorting={sortable}
              style={{ width }}
            >
              {label}
            </Column>
          ))}
        </TableHeader>
        <TableBody>
          {rows.map(row => (
            <Row key={keyOf(row)} id={`row:${keyOf(row)}`}>
              {columns.map(({ id, cell }) => (
                <Cell key={id}>{cell(row)}</Cell>
              ))}
            </Row>
          ))}
        </TableBody>
      </TableRoot>
    </div>
  );
}
