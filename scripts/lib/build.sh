# shellcheck shell=bash
# Configures and builds a tree. Everything it prints goes to standard error, and it never reads standard input.
project_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$project_root/scripts/lib/packages.sh"

# build FOLDER TARGET [CMAKE OPTIONS...]
build() {
  local folder=$1 target=$2
  shift 2
  # Ninja starts the next library while the last file of one is still compiling. A tree keeps the tool that it began with.
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then local -x CMAKE_GENERATOR=Ninja; fi
  if (($#)) || [[ ! -f $folder/Makefile && ! -f $folder/build.ninja ]]; then
    cmake -S "$project_root" -B "$folder" -DCMAKE_TARGET_MESSAGES=OFF --log-level=WARNING "$@" </dev/null >&2
  fi
  cmake --build "$folder" --target "$target" --parallel "$(nproc)" </dev/null >&2
}
