// Compiles the C interface once, and links two modules from it, so that only a game that loads levels pays for the importer.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { prototypes } from './header.js';
import { rewrite } from './rewrite.js';

const TARGET = 'wasm32-unknown-unknown';
const SIMD = '-Ctarget-feature=+simd128';
/** The library inlines its hot paths by hand. More inlining, and copies of loops, add a tenth to its size and nothing to its speed. */
const RESTRAINTS = ['-inline-threshold=80', '-inlinehint-threshold=325', '-unroll-runtime=false', '-unroll-allow-partial=false', '-unswitch-threshold=0'];
/**
 * Once any memory has grown, V8 checks each access to every typed array of the program. Small games never outgrow this, and twice
 * as much sets off a full garbage collection on import.
 */
const INITIAL_MEMORY = `--initial-memory=${2 ** 23}`;
const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const WASM_OPT = join(ROOT, 'bindings/js/node_modules/binaryen/bin/wasm-opt');
const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'];
const IMPORTER_ONLY = /^vacham_(project_|reader_|loaded_|default_load_options)/;
const IN_BOTH = /^vacham_(alloc|free|last_error|world_(from_bytes|to_bytes|destroy))$/;

/** @type {(command: string, args: string[], env?: NodeJS.ProcessEnv) => string} */
const run = (command, args, env) => execFileSync(command, args, { cwd: ROOT, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

/** The environment of a Rust that builds for wasm: the one on the PATH, or else the one that CI installs. */
function toolchain() {
  if (existsSync(run('rustc', ['--print', 'target-libdir', '--target', TARGET]))) return process.env;
  console.error(`This Rust lacks the target ${TARGET}, so .ci/install.sh provides one that has it.`);
  return { ...process.env, PATH: `${run('bash', ['.ci/install.sh'])}:${process.env.PATH}` };
}

/** @returns {{ core: Buffer, importer: Buffer, unpacker: Buffer }} */
export function buildWasm() {
  const env = toolchain(), flags = [SIMD, ...RESTRAINTS.map((option) => `-Cllvm-args=${option}`)];
  run('cargo', [
    'rustc', '--locked', '--package', 'vacham-ffi', '--features', 'levels', '--profile', 'npm', '--crate-type', 'staticlib',
    '--target', TARGET, '--target-dir', 'target/cross', '--config', `target.${TARGET}.rustflags=${JSON.stringify(flags)}`,
  ], env);
  const folder = join(ROOT, 'target/cross', TARGET, 'npm');
  const linker = join(dirname(run('rustc', ['--print', 'target-libdir'], env)), 'bin/rust-lld');

  /** @type {(file: string, wanted: (name: string) => boolean) => Buffer} */
  const link = (file, wanted) => {
    const exported = prototypes.filter(({ name }) => wanted(name)).map(({ name }) => `--export=${name}`);
    run(linker, [
      '-flavor', 'wasm', '--no-entry', '--gc-sections', '--strip-all', '--compress-relocations', '-O2', '--stack-first',
      '-z', `stack-size=${2 ** 20}`, INITIAL_MEMORY,
      // So that every address is a positive 32-bit integer.
      `--max-memory=${2 ** 31}`,
      ...exported, join(folder, 'libvacham_ffi.a'), '-o', join(folder, file),
    ], env);
    const path = join(folder, file);
    writeFileSync(path, rewrite(readFileSync(path)));
    // The lowest addresses are the far end of the stack, so additions can be folded into offsets.
    run(process.execPath, [WASM_OPT, '-O2', '--low-memory-unused', ...FEATURES.map((name) => `--enable-${name}`), path, '-o', path]);
    return readFileSync(path);
  };
  run('rustc', [
    'bindings/js/build/unpacker.rs', '--edition=2024', '--crate-type=cdylib', '--target', TARGET, '--out-dir', folder, '--deny=warnings',
    '-Copt-level=s', '-Clto', '-Cstrip=symbols', SIMD, `-Clink-args=${INITIAL_MEMORY} --export=__heap_base`,
  ], env);
  return {
    unpacker: readFileSync(join(folder, 'unpacker.wasm')),
    core: link('core.wasm', (name) => !IMPORTER_ONLY.test(name)),
    importer: link('importer.wasm', (name) => IMPORTER_ONLY.test(name) || IN_BOTH.test(name)),
  };
}
