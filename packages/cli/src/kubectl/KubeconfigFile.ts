import fs from 'node:fs';
import { dirname } from 'node:path';
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  parse,
  parseAllDocuments,
  parseDocument,
  stringify,
  visit,
  type Document,
  type Node,
  type YAMLMap,
} from 'yaml';
import { CliError } from '../CliError';
import { writePrivately } from '../portal/writePrivately';

type List = 'clusters' | 'users' | 'contexts';

const LISTS: List[] = ['clusters', 'users', 'contexts'];
const EMPTY = 'apiVersion: v1\nkind: Config\n';
/** The version that kubectl reads. */
const YAML_1_1 = { version: '1.1' } as const;
/** With every value read as text, none is written back in another form. */
const AS_TEXT = { schema: 'failsafe', logLevel: 'silent' } as const;

const isNothing = (node: unknown): boolean =>
  !node || (isScalar(node) && /^(null|~|)$/.test(String(node.value)));

function asYaml(text: string): { yaml: string; isJson: boolean } {
  try {
    return { yaml: stringify(JSON.parse(text), YAML_1_1), isJson: true };
  } catch {
    return { yaml: text, isJson: false };
  }
}

/** A user's kubeconfig. What is not set here keeps its values, order and comments. */
export class KubeconfigFile {
  readonly #document: Document;
  readonly #isJson: boolean;
  /** The text after the first YAML document, which is the only one that kubectl reads. */
  readonly #tail: string;
  readonly #hasMoreDocuments: boolean;

  constructor(readonly path: string) {
    const { yaml, isJson } = asYaml(this.#read());
    const [first, ...later] = parseAllDocuments(yaml, AS_TEXT);
    const end = later.length > 0 ? first.range[2] : yaml.length;
    const document: Document = isNothing(first?.contents)
      ? parseDocument(`${yaml.slice(0, end)}\n${EMPTY}`.trimStart(), AS_TEXT)
      : first;
    if (
      document.errors.length > 0 ||
      !isMap(document.contents) ||
      (document.get('kind') ?? 'Config') !== 'Config' ||
      !LISTS.map(list => document.get(list, true)).every(
        node => isSeq(node) || isNothing(node),
      )
    ) {
      throw new CliError(
        `${path} is not a kubeconfig that can be read, and was left as it is. Mend it, or name another file with --kubeconfig.`,
      );
    }
    this.#document = document;
    this.#isJson = isJson;
    this.#tail = yaml.slice(end);
    this.#hasMoreDocuments = later.some(({ contents }) => !isNothing(contents));
  }

  /** A field of a named entry, such as a context's `user`. Undefined only when there is no such entry. */
  get(list: List, name: string, field: string): unknown {
    const entry = this.#find(list, name);
    return entry && (entry.getIn([list.slice(0, -1), field]) ?? '');
  }

  /** Sets these fields of a named entry, which is added if need be. An undefined one is removed. */
  set(list: List, name: string, fields: Record<string, unknown>): void {
    const key = list.slice(0, -1);
    const entry = this.#find(list, name);
    if (entry) {
      for (const [field, value] of Object.entries(fields)) {
        if (value === undefined) {
          entry.deleteIn([key, field]);
        } else {
          this.#replace(entry, [key, field], value);
        }
      }
      return;
    }
    const added = { name, [key]: fields };
    const items = this.#document.get(list, true);
    if (isSeq(items) && items.items.length > 0) {
      items.add(this.#toNode(added));
    } else {
      this.#replace(this.#document, [list], [added]);
    }
  }

  switchTo(context: string): void {
    this.#replace(this.#document, ['current-context'], context);
  }

  /** Replaces the file in one step, through any link, and keeps its mode. */
  save(): void {
    const yaml = this.#document.toString({ lineWidth: 0, indentSeq: false });
    const text = this.#isJson
      ? `${JSON.stringify(parse(yaml, YAML_1_1), undefined, 2)}\n`
      : yaml + this.#tail;
    const mode = fs.statSync(this.path, { throwIfNoEntry: false })?.mode;
    if (mode === undefined) {
      writePrivately(this.path, text);
      return;
    }
    const target = fs.realpathSync(this.path);
    fs.accessSync(target, fs.constants.W_OK);
    writePrivately(target, text);
    fs.chmodSync(target, mode);
  }

  /** Holds the lock that kubectl takes for its own changes. */
  static edit(path: string, change: (file: KubeconfigFile) => void): void {
    const lock = `${path}.lock`;
    try {
      fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      fs.writeFileSync(lock, '', { flag: 'wx' });
      try {
        const file = new KubeconfigFile(path);
        if (file.#hasMoreDocuments) {
          throw new CliError(
            `${path} has more than one YAML document, of which kubectl reads only the first, and was left as it is. Move what follows the first to a file of its own, or name another file with --kubeconfig.`,
          );
        }
        change(file);
        file.save();
      } finally {
        fs.rmSync(lock);
      }
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (!syscall) {
        throw error;
      }
      throw new CliError(
        code === 'EEXIST' && syscall === 'open'
          ? `Another program is changing ${path}. Try again, or remove ${lock} if none is.`
          : `${path} cannot be changed (${code}).`,
      );
    }
  }

  #read(): string {
    if (!fs.existsSync(this.path)) {
      return '';
    }
    try {
      return new TextDecoder('utf-8', { fatal: true }).decode(
        fs.readFileSync(this.path),
      );
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      throw new CliError(
        syscall
          ? `${this.path} cannot be read (${code}).`
          : `${this.path} is not UTF-8 text, and was left as it is. Save it as UTF-8, or name another file with --kubeconfig.`,
      );
    }
  }

  /** The parser ties the comments beside and below a value to it, so they pass to the new one. */
  #replace(parent: Document | YAMLMap, path: string[], value: unknown): void {
    const former = parent.getIn(path, true);
    const node = this.#toNode(value);
    if (isNode(former)) {
      node.commentBefore = former.commentBefore;
      node.comment = former.comment;
    }
    parent.setIn(path, node);
  }

  #find(list: List, name: string): YAMLMap | undefined {
    const node = this.#document.get(list, true);
    return (isSeq(node) ? node.items : [])
      .filter(isMap)
      .find(item => item.get('name') === name);
  }

  /** Quotes what kubectl would not read as text, such as a cluster named `no`. */
  #toNode(value: unknown): Node {
    const node = this.#document.createNode(value);
    visit(node, {
      Scalar(_, scalar) {
        if (stringify(scalar.value, YAML_1_1).startsWith('"')) {
          scalar.type = 'QUOTE_DOUBLE';
        }
      },
    });
    return node;
  }
}
