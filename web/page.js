// Starts the playground, and gives it the browser's storage and downloads in place of files.
// The other half is crates/vacham-cli/src/play/shelf/browser.rs.

/** @type {Record<string, (name: string, text: string) => void>} */
const requests = {
  store: (name, text) => localStorage.setItem(name, text),
  download(name, text) {
    const link = document.createElement("a");
    link.href = `data:application/toml,${encodeURIComponent(text)}`;
    link.download = name;
    link.click();
  },
};

/**
 * A browser may forbid storage. The playground then runs, and remembers nothing.
 * @template T
 * @param {() => T} action
 * @returns {T | null}
 */
function attempt(action) {
  try {
    return action();
  } catch (error) {
    console.warn(error);
    return null;
  }
}

miniquad_add_plugin({
  register_plugin({ env }) {
    env.fs_load_file = (pointer, length) => {
      const id = FS.unique_id++;
      const text = attempt(() => localStorage.getItem(UTF8ToString(pointer, length)));
      FS.loaded_files[id] = text === null ? null : new TextEncoder().encode(text);
      setTimeout(() => wasm_exports.file_loaded(id));
      return id;
    };
    env.console_info = (pointer) => {
      const message = UTF8ToString(pointer);
      const [, verb = "", name = "", text = ""] = message.match(/^(store|download) (.+)\n([^]*)$/) ?? [];
      attempt(() => (requests[verb] ?? (() => console.info(message)))(name, text));
    };
  },
});

// The right button is the sword, and edits platforms.
addEventListener("contextmenu", (event) => event.preventDefault());
load("vacham.wasm");
