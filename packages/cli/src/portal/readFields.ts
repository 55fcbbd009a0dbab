import { CliError } from '../CliError';
import type { Terminal } from '../terminal/Terminal';
import { NONE, readFieldsFile, readOptionFile } from './readFiles';

/** The options that do not have the shape of the field that they stand for. */
export interface FieldOptions {
  file?: string;
  label?: string[];
  pool?: string[];
  removePool?: string[];
  sleepAt?: string;
  wakeAt?: string;
  timeZone?: string;
  proxy?: string;
  proxyBypass?: string;
  proxyCa?: string;
  sshKey?: string;
  pullSecret?: string;
  admission?: string;
}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  Boolean(value) && typeof value === 'object' && !Array.isArray(value);

const defined = (fields: Fields): Fields =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  );

const unlessEmpty = (fields: Fields): Fields | undefined =>
  Object.keys(defined(fields)).length > 0 ? defined(fields) : undefined;

/** The options' fields over those that the file has at `path`. */
function over(
  path: string,
  under: unknown,
  fields: Fields,
): Fields | undefined {
  const given = unlessEmpty(fields);
  if (given && under && under !== NONE && !isFields(under)) {
    throw new CliError(
      `--file: ${path} is not written as keys and values, so the options cannot add to it. Write it that way, or leave it out of the file.`,
    );
  }
  return given && { ...(isFields(under) && under), ...given };
}

function poolOf(spec: string): [string, Fields] {
  const [, name, type, workers] =
    /^([^:=]+)(?::([^:=]+))?(?:=([^:=]+))?$/.exec(spec) ?? [];
  if (!name) {
    throw new CliError(
      `--pool ${spec}: write NAME:TYPE=WORKERS or NAME=WORKERS, such as ml:gpu=1.`,
    );
  }
  return [name, defined({ type, workers })];
}

function poolsOf(
  { pool = [], removePool = [] }: FieldOptions,
  ofFile: unknown,
): Fields | undefined {
  const under = new Map(Object.entries(isFields(ofFile) ? ofFile : {}));
  // The portal takes a pool's name in any case.
  const asInFile = (name: string): string =>
    [...under.keys()].find(key => key.toLowerCase() === name.toLowerCase()) ??
    name;
  const entries = [
    ...pool.map(poolOf).map(([name, fields]) => {
      const key = asInFile(name);
      return [
        key,
        over(`pools.${key}`, under.get(key), fields) ?? under.get(key) ?? {},
      ];
    }),
    ...removePool.map(name => [asInFile(name), null]),
  ];
  const pools = Object.fromEntries(entries);
  if (Object.keys(pools).length < entries.length) {
    throw new CliError('A pool is named twice. Name each pool once.');
  }
  return over('pools', ofFile, pools);
}

/** A request or a change as typed: the file's fields, and the options over them. Only the portal checks them. */
export async function readFields(
  options: FieldOptions,
  terminal: Terminal,
): Promise<Fields> {
  const {
    file,
    label,
    pool,
    removePool,
    sleepAt,
    wakeAt,
    timeZone,
    proxy,
    proxyBypass,
    proxyCa,
    ...plain
  } = options;
  const ofFile = file === undefined ? {} : await readFieldsFile(file, terminal);
  const trustedCA = await readOptionFile('--proxy-ca', proxyCa, terminal);
  return {
    ...ofFile,
    ...defined({
      ...plain,
      // The portal reads each form in a list, and the last label of a key counts.
      labels:
        label && ofFile.labels ? [ofFile.labels, ...label] : label?.join(','),
      pools: poolsOf({ pool, removePool }, ofFile.pools),
      sleepSchedule:
        sleepAt === NONE
          ? null
          : over('sleepSchedule', ofFile.sleepSchedule, {
              sleep: sleepAt,
              wake: wakeAt,
              timeZone,
            }),
      proxy:
        proxy === NONE
          ? null
          : over('proxy', ofFile.proxy, {
              httpProxy: proxy,
              httpsProxy: proxy,
              noProxy: proxyBypass,
              trustedCA,
            }),
      sshKey: await readOptionFile('--ssh-key', plain.sshKey, terminal),
      pullSecret: await readOptionFile(
        '--pull-secret',
        plain.pullSecret,
        terminal,
      ),
      admission: await readOptionFile('--admission', plain.admission, terminal),
    }),
  };
}
