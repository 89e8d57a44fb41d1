#compdef lightsout

local verb=$words[2]
local -a actions own
# From the table of options; tests/app/option_table_test.cpp writes this.
actions+=("solve:Find the fewest presses for each puzzle")
[[ $verb == solve ]] && own+=('*:file:_files')
actions+=("verify:Replay presses, or check the proof that a puzzle is unsolvable")
[[ $verb == verify ]] && own+=('*:file:_files')
actions+=("parse:Print each puzzle as it was understood, as JSON")
[[ $verb == parse ]] && own+=('*:file:_files')
actions+=("judge:Answer an online judge's problem, or test your own solution to it")
[[ $verb == judge ]] && own+=('1:dialect:(lexue nbut1264 poj1753 poj1222 poj3279 uva10309 acwing95 aoc2025-10)')
actions+=("check:Audit a level pack")
[[ $verb == check ]] && own+=('*:file:_files')
actions+=("analyze:Give the facts about a set of rules")
[[ $verb == analyze ]] && own+=('*:file:_files')
actions+=("generate:Make new solvable puzzles")
[[ $verb == generate ]] && own+=('*:file:_files')
actions+=("draw:Make a printable sheet of puzzles")
[[ $verb == draw ]] && own+=('*:file:_files')
[[ $verb == (solve) ]] && own+=(
  "--count[One line a puzzle\: the proven count, LOW..HIGH, unsolvable, unknown or error]"
  "--json[One JSON result a line]"
  "--output=[Write one puzzle's presses as .txt, .pbm, .png or .svg]:FILE:_files"
  "--overlay=[Write the picture that was read, with the presses drawn on it, as .png]:FILE:_files"
  "--scale=[With a .png\: pixels a cell (default 1)]:N: "
  "--any[Take any solution, with no search for the fewest]"
  "--closest[Where the goal is out of reach\: leave the fewest lights wrong, in the fewest presses]"
  "--list=[List the fewest solutions, or all, and count those that tie for fewest]:WHICH:(fewest all)"
  "--number=[With --list\: list at most this many (default 1000)]:N: "
  "--explain[For a small classic board\: show the working, as a person would do it]"
  "--checkpoint=[Save a long proof as it goes, and resume from the file if it exists]:FILE:_files"
)
[[ $verb == (verify) ]] && own+=(
  "--fewest[Also prove again, by code that shares nothing with the solver, that none are fewer]"
)
[[ $verb == (judge) ]] && own+=(
  "--test=[Run your program on generated cases, as that judge would]:COMMAND: "
  "--generate=[Write N random cases instead; with --test, how many to try]:N: "
  "--seed=[The seed of the cases (default\: one is drawn and shown)]:S: "
  "--time-limit=[With --test\: seconds a run, in place of the judge's; 0 for none]:S: "
  "--max-memory=[With --test\: such as 512M, in place of the judge's]:SIZE: "
)
[[ $verb == (check) ]] && own+=(
  "--json[One JSON result a level]"
  "*--allow=[Report this fault without failing; may be repeated]:FAULT:(unsolvable par-too-high par-too-low already-solved duplicate)"
  "*--forbid=[Also look for not-unique or mirrored; may be repeated]:FAULT:(not-unique mirrored)"
)
[[ $verb == (analyze) ]] && own+=(
  "--json[One JSON result a line]"
  "--quiet-patterns[Add the press sets that change nothing]"
  "--distribution[Add how many boards need 0, 1, 2, ... presses, and the worst case]"
  "--worst-case[Add bounds on the most presses that a board needs, and the hardest board found]"
)
[[ $verb == (generate) ]] && own+=(
  "--number=[How many, all different (default 1)]:N: "
  "--par=[Make the fewest presses exactly P; A..B makes --number boards for each par in turn]:P: "
  "--unique[Only boards with exactly one fewest solution]"
  "--symmetry=[Only symmetric boards\: mirror (left to right), turn (half a turn) or full]:S:(mirror turn full)"
  "*--forbid=[mirrored\: make no level that is an earlier one turned or mirrored]:FAULT:(mirrored)"
  "--seed=[The same seed gives the same boards (default\: one is drawn and shown)]:S: "
  "--json[One puzzle a line, with its rules and its par]"
)
[[ $verb == (draw) ]] && own+=(
  "--output=[The sheet to write\: pages to print as .html, or one drawing as .svg]:FILE:_files"
  "--presses[Draw the answers on the puzzles]"
)
[[ $verb == (solve|verify|parse|check|analyze|generate|draw) ]] && own+=(
  "--board=[A board inline\: 100/010/001]:ROWS: "
  "--size=[ROWSxCOLUMNS, N for a square, or N..M for each square in turn; shapes any input]:SIZE: "
  "--fill=[With --size, or for graphs\: every light starts on, off or in this state]:STATE:(on off)"
  "--lit=[With --size, or for graphs\: the cells that are on, from 0 and row by row\: 1,9,11]:CELLS: "
  "--goal=[off (default), on, a state, uniform (all alike), or a board with ? for any state\: 1?1/101]:GOAL:(off on uniform)"
  "--rules=[Take the rules and the goal from that file's first puzzle; the inputs then hold boards alone]:FILE:_files"
  "--preset=[A handheld game\: classic, mini, 2000, merlin, xl25, cube or deluxe]:NAME:(classic mini 2000 merlin xl25 cube deluxe)"
)
[[ $verb == (solve|verify|parse|check|analyze|generate|draw) ]] && own+=(
  "--states=[States of a light, 2 (default) to 36; or a list, one for each light\: 3,4,5]:K: "
  "--direction=[up (default); down\: a press subtracts 1; both\: it may do either]:D:(up down both)"
  "--wrap=[Which edges meet\: none (default), horizontal, vertical or both]:W:(none horizontal vertical both)"
  "--pattern=[plus (default), x, king, knight, row-col, hex, a picture\: 010/101/010, or lines\: a button for each row and column]:P:(plus x king knight row-col hex lines)"
  "--block=[A button wherever this shape fits whole\: 2x2, 1x3, or a picture\: 11/10]:SHAPE: "
  "--buttons=[Any wiring\: the lights that each button moves, from 0\: 0,2/0,1,2/2]:LISTS: "
  "--steps=[Any wiring\: what each button adds to each light\: 1,-3,0/0,2,2]:ROWS: "
  "--locked=[Shaped like the presses\: 1 is a button that cannot be pressed]:MASK: "
  "--costs=[Shaped like the presses\: what one press costs, from 1 to 1000000]:COSTS: "
  "--ends=[wrap (default), or stop\: no press may take a light below 0 or past its last state]:E:(wrap stop)"
  "--press=[any (default); lit or unlit\: only such a cell; alternate\: lit, then unlit, and so on]:MODE:(any lit unlit alternate)"
  "--measure=[presses (default), or buttons\: a button that is used counts once, however far it turns]:M:(presses buttons)"
)
[[ $verb == (solve|verify|parse|check|analyze|generate|draw) ]] && own+=(
  "--symbols=[The names of the states from 0, to read and show boards in\: N,E,S,W]:LIST: "
  "--number-from=[0 or 1\: the first light in --buttons, --lit and edges, and the first light and button in output]:N:(0 1)"
  "--on=[The symbols of a light that is on; alone, it makes the other symbol off]:CHARS: "
  "--off=[The symbols of a light that is off]:CHARS: "
  "--hole=[The symbols of a cell with no light and no button, besides _]:CHARS: "
  "--format=[text, json, flip, bitmask, pbm or graph6 (default\: told from the content)]:F:(text json flip bitmask pbm graph6)"
  "--crop=[Where the board lies in a picture, in pixels; or X,Y of its four corners, clockwise from the top left]:X,Y,W,H: "
  "--colours=[In a picture, the look of each state from 0\: grey,red,green or dark,light or #rrggbb; add hole=white for holes]:LIST: "
  "--invert[Exchange on and off in a screenshot or a PBM]"
)
[[ $verb == (solve|verify|parse|check|analyze|generate|draw) ]] && own+=(
  "--time-limit=[Seconds a puzzle (default 60; 0 for none)]:S: "
  "--threads=[Threads to use (default\: all cores that the process may use)]:N: "
  "--max-memory=[Such as 512M (default\: half of what the process may use)]:SIZE: "
)
# End of the table.

if (( CURRENT == 2 )); then
  _describe command actions || compadd -- --help --version
  return
fi

shift words
(( CURRENT-- ))
_arguments '--help[Print the options, with examples]' $own
