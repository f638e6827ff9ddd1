// The parts of miniquad's loader, gl.js, that page.js uses.

interface Imports {
  fs_load_file(pointer: number, length: number): number;
  console_info(pointer: number): void;
}

declare function miniquad_add_plugin(plugin: { register_plugin(imports: { env: Imports }): void }): void;
declare function load(url: string): void;
declare function UTF8ToString(pointer: number, length?: number): string;
declare const FS: { unique_id: number; loaded_files: (Uint8Array | null)[] };
declare const wasm_exports: { file_loaded(id: number): void };
