// The join: put together the best partial solutions of four classes of buttons, in about 2^(nullity / 2) steps. Two
// states.
//
// A solution's score is the sum of its four classes' scores. A class whose signatures have rank r depends on only r
// bits of the choice, its key; on a classic rectangle r is about half the nullity, and two keys fix nearly the whole
// choice. Each class lists all keys that score above a cut. Then a solution that scores at least the best so far is in
// one of three cases, by how many of its four keys are listed:
//
//   three or four  join_triples() tries pairs of listed keys, and finds those that imply a key of a third list.
//   two            join_pairs() weighs each pair of listed keys that could reach the best with the other two at their
//                  cuts.
//   one or none    It scores at most one class's top plus the other three cuts. If that is not below the best, the
//                  lists were too short: they grow, and the join starts again. Where memory stops that, but few keys
//                  are so high, join_lone_keys() tries each of them against a further scan.
//
// Example: the best so far scores 100, and each class has a top score of 35 and a cut of 20. One listed key gives at
// most 35 + 3 * 20 = 95, so the lists are long enough. Two listed keys must add up to 60, which few pairs do.
//
// It is the four-list idea of Schroeppel and Shamir (1981), with scores in place of exact sums. Nothing in it depends
// on the rules or on how the buttons were split; those only decide how fast it is. Only strictly worse candidates are
// passed over, so the result is the lexicographically smallest minimum.
#pragma once

#include "search/method.hpp"

namespace lightsout {

MakeMethod join_method;

}  // namespace lightsout
