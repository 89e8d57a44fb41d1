# shellcheck shell=bash
# Bash completion for lightsout. Options come from the program's own --help, so they are never out of date.

_lightsout_choices() {
  case $1 in
    # From the table of options; tests/app/option_table_test.cpp writes this.
    lightsout) echo solve verify parse judge check analyze generate draw --help --version ;;
    judge) echo lexue nbut1264 poj1753 poj1222 poj3279 uva10309 acwing95 aoc2025-10 ;;
    --list) echo fewest all ;;
    --allow) echo unsolvable par-too-high par-too-low already-solved duplicate ;;
    --forbid) echo not-unique mirrored ;;
    --symmetry) echo mirror turn full ;;
    --fill) echo on off ;;
    --goal) echo off on uniform ;;
    --preset) echo classic mini 2000 merlin xl25 cube deluxe ;;
    --direction) echo up down both ;;
    --wrap) echo none horizontal vertical both ;;
    --pattern) echo plus x king knight row-col hex lines ;;
    --ends) echo wrap stop ;;
    --press) echo any lit unlit alternate ;;
    --measure) echo presses buttons ;;
    --number-from) echo 0 1 ;;
    --format) echo text json flip bitmask pbm graph6 ;;
    # End of the table.
  esac
}

_lightsout() {
  local word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
  # Bash splits --wrap=bo at the equals sign.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  if ((COMP_CWORD == 1)); then
    choices=$(_lightsout_choices lightsout)
  elif [[ $word == -* ]]; then
    choices=$("${1/#\~/$HOME}" "$command" --help 2>/dev/null | sed -nE 's/^ +(-., ?)?(--[a-z-]+).*/\2/p')
  elif [[ $command == judge && $previous != -* ]]; then
    choices=$(_lightsout_choices judge)
  elif [[ $previous == -* ]]; then
    choices=$(_lightsout_choices "$previous")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where there is nothing to offer, file names are completed.
complete -o default -F _lightsout lightsout
