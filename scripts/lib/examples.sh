# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # the caller sets $checkout, and reads $c_answer
# Builds and runs the examples of docs/libraries.md, for the checks of the packages.

step() { echo "== $*"; }

# prints PATTERN COMMAND...
prints() {
  local output
  output=$("${@:2}")
  grep -Eq -- "$1" <<<"$output" || {
    printf '%s\nprinted this, not %s:\n%s\n' "${*:2}" "$1" "$output" >&2
    return 1
  }
}

# example NAME: the code block of docs/libraries.md that follows the comment <!-- example: NAME -->.
example() { sed -n "\|^<!-- example: $1 -->|,\|^\`\`\`\$|p" "$checkout/docs/libraries.md" | sed '1,2d;$d'; }

# build_example FOLDER CMAKE_OPTION...
build_example() {
  example C++ >"$1/hint.cpp"
  example C >"$1/hint.c"
  cmake -S "$1" -B "$1/build" "${@:2}" --log-level=WARNING
  cmake --build "$1/build" >"$1/build.log"
}

# The same project, as one that has only C.
in_c() { sed -E 's/LANGUAGES .*CXX/LANGUAGES C/; s/hint\.cpp/hint.c/; s/lightsout::core/lightsout::c/'; }
c_answer='"status": ?"optimal", ?"count": ?3,'
