#compdef lightsout

local -a actions limits puzzle own
actions=(
  'solve:the fewest presses for each puzzle'
  'verify:replay presses, or check a witness'
  'judge:answer in the format of an online judge'
  'check:audit a level pack'
  'analyze:facts about a set of rules'
  'generate:new solvable puzzles'
)
limits=(
  '--time-limit=[seconds a puzzle, 0 for none]:seconds: '
  '--threads=[how many threads]:threads: '
  '--max-memory=[memory limit, such as 512M]:size: '
)
puzzle=(
  '--board=[a board inline, such as 100/010/001]:rows: '
  '--size=[RxC, N or N..M]:size: '
  '--fill=[the state that every light starts in]:state:(on off)'
  '--states=[states of a light, 2 to 36]:states: '
  '--direction=[whether a press adds or subtracts 1]:direction:(up down)'
  '--goal=[what to reach]:goal:(off on uniform)'
  '--wrap=[which edges meet]:edges:(none horizontal vertical both)'
  '--pattern=[the cells that a press moves]:pattern:(plus x king knight row-col)'
  '--buttons=[the lights of each button, such as 0,2/0,1,2/2]:lists: '
  '--preset=[a handheld game]:game:(classic mini 2000 merlin xl25 cube)'
  '--on=[symbols of a lit cell]:symbols: '
  '--off=[symbols of an unlit cell]:symbols: '
  '--hole=[symbols of a hole]:symbols: '
  '--format=[format of the input]:format:(text json flip bitmask pbm)'
  '--json[print JSON lines]'
)

if (( CURRENT == 2 )); then
  _describe command actions || compadd -- --help --version
  return
fi

shift words
(( CURRENT-- ))
case $words[1] in
  solve) own=($puzzle $limits '*:puzzle:_files'
    '--count[print one number a puzzle]'
    '--output=[write the presses to a file]:file:_files -g "*.(txt|pbm|png|svg)"'
    '--any[take any solution]') ;;
  verify) own=($puzzle '*:puzzle, then presses:_files') ;;
  judge) own=('1:dialect:(lexue nbut1264 poj1753 poj1222 poj3279 uva10309)'
    '--generate=[write random cases instead]:cases: '
    '--seed=[seed of the cases]:seed: ') ;;
  check) own=($puzzle $limits '*:level pack:_files'
    '*--allow=[report a fault without failing]:fault:(unsolvable par-too-high par-too-low already-solved duplicate)') ;;
  analyze) own=($puzzle $limits '1::puzzle:_files'
    '--quiet-patterns[show the press sets that change nothing]'
    '--distribution[count the boards by their fewest presses]') ;;
  generate) own=($puzzle $limits
    '--number=[how many puzzles]:puzzles: '
    '--seed=[seed of the puzzles]:seed: '
    '--par=[the exact fewest presses]:presses: ') ;;
esac
_arguments '--help[show the options, with examples]' $own
