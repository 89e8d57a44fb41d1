# shellcheck shell=bash
# Builds the npm package and the page. Source it after build.sh, and call it from the top of the checkout.
# Everything it prints goes to standard error.

# The Node.js on PATH, or else the one that apt would install.
node_version() {
  if command -v node >/dev/null; then
    node --version
  else
    apt-cache policy nodejs 2>/dev/null | sed -nE 's/^ *Candidate: ([0-9]+:)?([0-9]+\.[0-9]+).*/v\2/p'
  fi
}

# Call it before anything is installed: Debian 12 and Ubuntu 24.04 have Node.js 18, and Emscripten is large.
need_node() {
  local version major minor
  version=$(node_version)
  IFS=. read -r major minor _ <<<"${version#v}"
  if ! ((major > 22 || (major == 22 && minor >= 13) || (major == 20 && minor >= 19))); then
    echo "lightsout: the page and the npm package are built with Node.js 20.19+ or 22.13+, and this system has ${version:-none}." >&2
    echo "lightsout: install one from https://nodejs.org and put it first on PATH. The program needs no Node.js." >&2
    exit 2
  fi
  command -v node >/dev/null || need_packages nodejs npm
  command -v npm >/dev/null || need_packages npm
  # npm writes the second file at the end of an install.
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci >&2
}

# Leaves the package in npm/dist.
build_npm_package() {
  need_node
  need_packages cmake make nlohmann-json3-dev libfmt-dev
  command -v emcmake >/dev/null || need_packages emscripten
  # Debian's Emscripten finds its own JavaScript modules only with this.
  local -x NODE_PATH=/usr/share/nodejs
  [[ -f build-wasm/Makefile || -f build-wasm/build.ninja ]] ||
    emcmake cmake -S . -B build-wasm -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O3 -DNDEBUG" \
      -DLIGHTSOUT_BUILD_CLI=OFF -DCMAKE_TARGET_MESSAGES=OFF --log-level=WARNING >&2
  build build-wasm lightsout_wasm
  rm -rf npm/dist
  npx --no-install tsc -p npm >&2
  # Emscripten 4 names the .wasm file in a way that makes bundlers look for it, and the package has no such file.
  sed -E 's/new URL\(.wasm\.wasm., ?import\.meta\.url\)\.href/"wasm.wasm"/' build-wasm/src/capi/wasm.js >npm/dist/wasm.js
  # As a JavaScript module it needs no fetch, no file system and no setting in a bundler.
  printf 'export default "%s";\n' "$(base64 <build-wasm/src/capi/wasm.wasm | tr -d '\n')" >npm/dist/binary.js
}

# Leaves the page in dist/web. It needs the npm package.
build_page() {
  npx --no-install vite build web --logLevel warn >&2
  # Vite lists the licences of the npm libraries that it bundles. These are the solver's, and its C++ libraries'.
  cp LICENSE packaging/NOTICES dist/web/
}
