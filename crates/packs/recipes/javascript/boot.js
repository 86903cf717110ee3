// Loads the modules in `node/`, before the snapshot. Each sees `host`, `require` and `module`.
(host) => {
  const loaded = new Map();
  function require(name) {
    if (!loaded.has(name)) {
      const file = host.open(`node/${name}.js`, "r");
      const bytes = new Uint8Array(host.size(file));
      host.read(file, bytes, 0);
      host.close(file);
      const module = { exports: {} };
      const source = `(host, require, module) => { "use strict"; ${host.decode(bytes)}\n}`;
      host.evaluate(source, `node:${name}`)(host, require, module);
      loaded.set(name, module.exports);
    }
    return loaded.get(name);
  }
  return require("launch");
};
