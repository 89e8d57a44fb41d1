# shellcheck shell=bash
# Bash completion for lightsout. Options come from the program's own --help, so they are never out of date.

_lightsout_choices() {
  case $1 in
    --direction) echo up down ;;
    --fill) echo on off ;;
    --goal) echo off on uniform ;;
    --wrap) echo none horizontal vertical both ;;
    --pattern) echo plus x king knight row-col ;;
    --preset) echo classic mini 2000 merlin xl25 cube ;;
    --format) echo text json flip bitmask pbm ;;
    --allow) echo unsolvable par-too-high par-too-low already-solved duplicate ;;
  esac
}

_lightsout() {
  local word=$2 previous=$3 command=${COMP_WORDS[1]} choices
  # Bash splits --wrap=bo at the equals sign.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  if ((COMP_CWORD == 1)); then
    choices="solve verify judge check analyze generate --help --version"
  elif [[ $word == -* ]]; then
    choices=$("${1/#\~/$HOME}" "$command" --help 2>/dev/null | sed -nE 's/^ +(-., ?)?(--[a-z-]+).*/\2/p')
  elif [[ $command == judge && $previous != --generate && $previous != --seed ]]; then
    choices="lexue nbut1264 poj1753 poj1222 poj3279 uva10309"
  else
    choices=$(_lightsout_choices "$previous")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where there is nothing to offer, file names are completed.
complete -o default -F _lightsout lightsout
