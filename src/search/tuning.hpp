// The search's tuning constants. None of them can change whether an answer is right, only how soon it comes. Times are
// estimates in nanoseconds, fixed here and never read from a clock, so that a search takes the same steps everywhere.
#pragma once

#include <cstdint>

namespace lightsout {

struct Tuning {
  /// How a method is chosen.
  struct Choice {
    /// A method that takes less than this runs before any other is planned, since planning would take longer.
    double trivial = 1e6;
    /// What each part or goal gets before any gets a long search. More gives better answers after an early stop, and
    /// delays the first proof.
    double brief = 1e8;
    /// A third of the default time limit. A search that is estimated to take longer is likely to be stopped, so it
    /// first spends some time on a good solution and a bound.
    double long_search = 2e10;
    /// Twelve days. Methods that take longer are not told apart.
    double hopeless = 1e15;
    /// The share of the cheapest estimate that each try at something cheaper may take. All tries together then add
    /// under a tenth where they fail, and where one succeeds it often saves nearly everything.
    double side_bet = 1.0 / 64;
    /// A shorter plan is done again in about the time that it takes to write it to a disk or to gather it from a
    /// network, so it is neither saved nor shared.
    double worth_hosting = 2e7;
  } choice;

  /// What decides the work in each unit of a plan. A saved unit means something else under other values, so all of
  /// these are in the identity of every plan. They are whole words, so that they can be digested as they lie.
  struct Units {
    /// The tiers of followers in one pass of the filter: two doublings of their number. A longer pass learns of a
    /// better score later, and a shorter one leaves each leader only short runs of followers to try.
    std::uint64_t tiers_in_pass = 16;
    /// Followers are sorted by up to this many of the bits in which they must agree with a leader. Each bit halves the
    /// pairs that are tried, and also halves the length of the runs.
    std::uint64_t sorted_check_bits = 6;
    /// A slice of the filter has from 2^12 words, which fit the first-level cache, to 2^15. It is made larger only
    /// where a leader would otherwise meet fewer than about 2^11 followers in it, too few to pay for starting a run.
    std::uint64_t least_slice_bits = 12;
    std::uint64_t most_slice_bits = 15;
    std::uint64_t run_bits = 11;
    /// The keys in a bucket of the sieve, on average. Fewer leave the lanes of a block of 32 idle; at 28, a fifth of
    /// the buckets overflow into a second block.
    std::uint64_t keys_in_bucket = 28;
    /// The very best leaders reach so far down the lists that a sieve would place more keys than they repay, so this
    /// many stay with the filter. It was the best on random boards of side 79.
    std::uint64_t filtered_leaders = 256;
    /// The followers that join_pairs() encodes at once. This many stay in the cache while the leaders go by.
    std::uint64_t followers_in_tile = 256;
    /// Each thread that takes a share of a search sorts its keys again. A share has at least this many times as much
    /// pairing as sorting, so that at most a fifth of its time is repeated work.
    double pairing_over_sorting = 4;
    /// A shorter round of the join is over before it would pay to estimate the rounds after it.
    double worth_looking_ahead = 2e7;
    /// The filter's time for a pair and for sorting a key, and the sieve's for a step and for placing a key, as
    /// measured on random boards of side 79 and 123. They decide where the sieve takes over.
    double filter_pair = 0.9;
    double filter_key = 30;
    double sieve_step = 3;
    double sieve_key = 15;
    /// A scan visits its units this share of the way round at each step. The golden ratio spreads any number of steps
    /// evenly, which makes each stage of the scan a fair sample.
    double scan_stride = 0.618;
  } units;

  struct Join {
    /// The leaders in one call of the sieve's kernel. They come in the order of their buckets, so with this many,
    /// neighbours find their tables in the cache, and the hits of a call still fit beside them.
    std::uint32_t leaders_at_once = 256;
    /// Each lone key is tried against a whole scan. With more than this, the lists are simply too short, and the time
    /// is better spent on a good solution.
    std::uint32_t most_lone_keys = 1024;
  } join;

  /// The times of the steps of a search for collisions, which decide how it splits its work.
  struct Collisions {
    /// To list a sum, to file it in a table, to probe for it, to compare it with one entry, and to weigh a pair in
    /// full.
    double listing = 8;
    double filing = 4;
    double probing = 3;
    double comparing = 0.12;
    double weighing = 60;
    /// For guesses: the sums in each half, those in a bucket, and the share of pairs that are weighed in full. Longer
    /// lists find more in each try and make fewer tries. These found the most solutions in a second on random wirings
    /// of 200 to 400 buttons.
    double longest_half = 60'000;
    double sums_per_bucket = 24;
    double share_to_weigh = 2e-4;
  } collisions;

  /// The times of the steps of an elimination, fitted to the narrow puzzles of the benchmark on one core with AVX-512.
  struct Elimination {
    double bucket = 40;
    double addend = 8;
    double vector = 0.4;
    /// The system clears each page that is new to the process.
    double fresh_byte = 0.1;
    /// Past this many bits, a sweep says so little about the puzzle that its generators are not worth more work.
    double widest_useful_sweep = 60;
  } elimination;

  /// The methods of sparse/.
  struct Sparse {
    /// Lights and buttons together. Preparing a larger wiring would add seconds to puzzles that these methods seldom
    /// help.
    double largest_wiring = 4.2e6;
    /// The share of a grid's lights that 15% of its buttons light. Packing works up to about 12%, and a random board of
    /// a few hundred cells almost never has so few lit.
    double most_lit_by_scramble = 0.42;
    /// Events of the matching before it lets the caller get any solution in hand: about a tenth of a second.
    std::uint64_t matching_before_pause = 2'000'000;

    /// The scales whose checks take part in decoding. Two decode fewer boards, and a fourth only makes each round
    /// longer.
    int decoded_scales = 3;
    /// Rounds of decoding that may pass with no gain. A board that decodes at all gains in nearly every round.
    int stalled_rounds = 24;
    /// Tries at finding a check, for each press. A packing that exists is nearly always found in under three.
    std::size_t tries_for_a_check = 30;

    /// With more lights than this, a scramble usually has several separate clusters. The tree search multiplies their
    /// work where cuts only add it, which made a colour code of 165 lights twice as slow.
    std::size_t most_lights_for_tree = 128;
    /// The tree search gets this long before cuts run, and later this share of the cheapest other estimate. That is
    /// 25 times faster than cuts on a bicycle code. A longer start slows the small codes that are heavily scrambled.
    double tree_head_start = 2e6;
    double share_for_tree = 1.0 / 10;

    /// The most entries in one table of the sweep, and the time for each entry and press.
    std::uint32_t largest_table = 1 << 24;
    double sweep_entry = 1;
    /// A sweep whose tables are no larger on average runs at once, since it takes about as long as planning any other
    /// way.
    double small_table = 2048;

    /// With more lights to a button, a cut holds so many buttons that it bounds next to nothing. The faults of a
    /// quantum circuit average up to 7.
    double most_lights_a_button = 12;
    /// Where at most this share of the lights is lit, cuts nearly always win, so they get `head_start` for each lit
    /// light before anything else runs. That is ten times what a colour code or a circuit usually needs.
    double lightly_lit = 0.31;
    double head_start = 1e5;
    /// On other scrambled boards they get about as long as the other methods take to plan.
    double least_head_start = 3e6;
    /// After that they get this share of the cheapest other estimate, which is what they add where they fail.
    double share_for_cuts = 1.0 / 10;
    /// Of a short estimate they get a quarter more, up to this, since most boards that they prove at all take no
    /// longer.
    double most_extra_share = 1e7;
    /// With more buttons a light than this, as in a circuit, the other methods seldom finish at all. Cuts then always
    /// get `head_start`, and as long as the others would take. That is 30 times faster on a colour code's circuit.
    double crowded = 4;
    /// Meet in the middle is quick on fewer lights than this, however many the buttons.
    std::uint64_t fewest_crowded_lights = 45;
    /// On a board that does not look scrambled, the tree search and cuts get no share of this much of the others'
    /// estimate. With no margin, small random boards took four times as long.
    double estimate_margin = 1e8;
    /// They begin with their share of half a random board's usual time, up to this. Elimination, which that time knows
    /// nothing of, may need no more.
    double most_usual_time = 1e7;
    /// How many broken cuts are rated for each pivot of a long search.
    int cuts_to_rate = 16;
    /// A cut that has not been broken for this many rounds is forgotten, since checking it costs more than finding it
    /// again.
    int idle_rounds = 12;
    /// A round of cuts is slow if it gains less than this, in units of the mean cost of a basic button. Branching
    /// follows after one slow round, or three at the root, whose cuts serve the whole search.
    double slow_gain = 0.05;
    double slow_gain_at_root = 0.01;
    /// How often the simplex may start afresh after rounding errors, before the board is left to the other methods.
    int most_restarts = 64;
  } sparse;
};

inline constexpr Tuning tuning;

}  // namespace lightsout
