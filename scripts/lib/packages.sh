# shellcheck shell=bash
# Installs Debian or Ubuntu packages that are missing. Everything it prints goes to standard error.

# need_packages NAME...
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "lightsout: not a Debian system, so these are taken to be installed: $*" >&2
    return
  fi
  local package known missing=() as_root=()
  known=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "${package%:*} installed" <<<"$known" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "lightsout: installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # Two scripts that install at once take turns. Standard input may hold the user's puzzle, so apt must not read it.
  local apt=("${as_root[@]}" flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  "${apt[@]}" update </dev/null >&2
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_program_packages() {
  need_packages g++ cmake make nlohmann-json3-dev libfmt-dev libcli11-dev libpng-dev libjpeg-dev "$@"
}

# need_conda_packages FOLDER ARGUMENT...: makes an environment of conda-forge's packages there, unless there is one.
need_conda_packages() {
  [[ -d $1/conda-meta ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "lightsout: this needs micromamba on PATH, to install from conda-forge: ${*:2}" >&2
    exit 2
  fi
  echo "lightsout: installing from conda-forge into $1: ${*:2}" >&2
  micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}" </dev/null >&2
}

# Leaves in build-python/tools a Python that can build the module, and test it.
need_python_tools() {
  need_packages g++ cmake make nlohmann-json3-dev libfmt-dev
  need_conda_packages "$1/build-python/tools" python=3.12 pip python-build scikit-build-core nanobind numpy networkx pillow mypy
}
