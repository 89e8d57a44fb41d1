// Matching: two states, and buttons that each move one or two lights.
//
// Think of the lights as places and of the buttons as roads. A button of one light is a road to the edge. The cheapest
// presses are then shortest paths that pair up the lit lights, or lead one to the edge. Edmonds' blossom algorithm
// finds that pairing, and Higgott and Gidney's "Sparse Blossom" (2023) runs it on the wiring itself, with no table of
// distances.
//
// A region grows round each lit light, at one speed. Two that touch are paired, and stop. When a growing region touches
// a paired one, that one starts to shrink and its mate to grow, so that they stay in touch: the three form a tree. When
// two trees touch, the pairs along the way between their roots are exchanged, and both roots gain a mate. When a tree
// touches itself, the ring that closes has an odd number of regions. It becomes one new region, a blossom, which grows
// round them all. A blossom that shrinks to nothing falls apart again.
//
// On the row * . . * * . . *, the middle two pair up first. The outer two then reach them, the middle regions give way,
// and the pairing ends as left with left and right with right. The radii add up to its cost, which proves it cheapest.
#include <array>
#include <bit>

#include "runtime/expect.hpp"
#include "sparse/certificates.hpp"

namespace lightsout::sparse {
namespace {

using Id = std::uint32_t;
// Lengths are twice the costs, so that two regions always meet at a whole time.
using Time = std::int64_t;
constexpr Id no_id = UINT32_MAX;
constexpr Time never = INT64_MAX / 4;

struct Roads {
  struct Road {
    Id to;
    std::uint32_t length;
  };
  // The roads from a light are those from starts[light] on, in the order of its buttons. The edge is one more place.
  std::vector<Road> roads;
  Id edge;
};

// Events by time, for times that never go back. An event waits in the bucket of the highest bit in which its time
// differs from now, so most are moved only once or twice.
class Calendar {
 public:
  void clear() {
    for (; filled_ != 0; filled_ &= filled_ - 1) buckets_[std::countr_zero(filled_)].clear();
    now_ = 0;
  }
  Time now() const { return now_; }

  void add(Time time, Id subject) {
    const auto bucket = std::bit_width(static_cast<std::uint64_t>(time ^ now_));
    buckets_[bucket].push_back({time, subject});
    filled_ |= std::uint64_t{1} << bucket;
  }

  // Moves on to the next event and returns its subject, or no_id if there is none.
  Id take() {
    if (buckets_[0].empty()) {
      filled_ &= ~std::uint64_t{1};
      if (filled_ == 0) return no_id;
      std::vector<Event>& earliest = buckets_[std::countr_zero(filled_)];
      filled_ &= filled_ - 1;
      now_ = never;
      for (const Event& event : earliest) now_ = std::min(now_, event.time);
      for (const Event& event : earliest) add(event.time, event.subject);
      earliest.clear();
    }
    const Id subject = buckets_[0].back().subject;
    buckets_[0].pop_back();
    return subject;
  }

 private:
  struct Event {
    Time time;
    Id subject;
  };
  std::array<std::vector<Event>, 64> buckets_;
  std::uint64_t filled_ = 0;
  Time now_ = 0;
};

class Matcher final : public Worker {
 public:
  Matcher(const Setting& setting, const Roads& roads)
      : setting_(setting),
        starts_(setting.wiring.lights.starts),
        roads_(roads.roads),
        edge_(roads.edge),
        cover_(edge_ + 1),
        lights_(edge_ + 1),
        flipped_(setting.wiring.buttons.size()),
        checker_(setting) {
    cover_[edge_].top = beyond_edge;
    lights_[edge_].source = edge_;
  }

  void start(std::span<const Link> lit) override {
    for (const Id light : touched_) {
      cover_[light] = {};
      lights_[light] = {};
    }
    touched_.clear();
    calendar_.clear();
    trails_.clear();
    rings_.clear();
    members_.clear();
    lit_ = lit;
    unpaired_ = lit.size();
    work_ = 0;
    growth_.assign(first_region, {});
    regions_.assign(first_region, {});
    last_member_.assign(lit.size(), no_id);
    for (const Link light : lit) {
      const Id region = add_region({.last_reached = light.index, .mate = {light.index, no_id, no_id}});
      enlist(region, region - first_region, 1);
      cover_[light.index].top = region;
      lights_[light.index] = {.source = light.index, .own_region = region, .touched = true};
      touched_.push_back(light.index);
    }
    for (const Link light : lit) watch_light(light.index);
  }

  // Matching takes polynomial time, so nothing else is worth trying. It pauses just once, and only on a board that
  // takes unusually long, so that the caller can get some solution in hand in case time runs out.
  void advance(double /*others*/, Findings& found, Watch& watch) override {
    const std::uint64_t pause_at = work_ == 0 ? tuning.sparse.matching_before_pause : UINT64_MAX;
    while (unpaired_ > 0) {
      if (++work_ % 1024 == 0) watch.check();
      if (work_ > pause_at) return;
      const Id subject = calendar_.take();
      if (subject == no_id) return;  // a region has filled its part of the wiring, which then has no solution
      subject < edge_ ? look_around(subject) : give_way(subject - edge_);
    }
    collect_presses(found);
    found.claim(checker_.proven_cost(certificate(), lit_), method_names::matching);
    expect(found.bounds.proven(), "radii that add up to the cost");
  }

 private:
  // Two regions stand for no lit light. They never grow, which spares the inner loop its special cases.
  static constexpr Id uncovered = 0;
  static constexpr Id beyond_edge = 1;
  static constexpr Id first_region = 2;

  // A shortest path from one lit light to another, or to the edge. `to` is no_id for the mate of an unpaired region.
  struct Path {
    Id from = no_id;
    Id to = no_id;
    Id trail = no_id;

    Path reversed() const { return {to, from, trail}; }
  };
  // The buttons of a path: those of up to two earlier trails, and up to one more.
  struct Trail {
    Id first;
    Id second;
    Id button;
  };

  // What the inner loop reads stands apart from the rest, so that more of it fits the cache.
  struct Cover {
    Time offset = 0;  // how far the cover reaches past this light, less the radius of `top`
    Id top = uncovered;
  };
  struct Growth {
    Time base = 0;  // the radius is base + speed * now
    Time speed = 0;
  };
  struct Light {
    Time due = never;     // its earliest entry in the calendar
    Time reached_at = 0;  // the radius that its region had on reaching it
    Id source = no_id;    // the lit light that it was reached from
    Id trail = no_id;     // the way from there
    Id reached_before = no_id;
    Id own_region = no_id;  // of a lit light
    bool touched = false;
  };
  struct Region {
    Time due = never;
    Id last_reached = no_id;  // the lights that it took itself form a stack, since it gives them up in reverse
    Id blossom = no_id;
    Id tree = no_id;
    Path mate{};
    Path to_parent{};  // of a shrinking region; a growing one's parent is its mate
    Id ring_start = 0;
    Id ring_size = 0;
    std::uint64_t visited = 0;
    bool dissolved = false;
  };
  struct RingStep {
    Id region;
    Path to_next;
  };
  struct Member {
    Id region;
    Id earlier;
  };

  Time now() const { return calendar_.now(); }
  Time radius(Id region) const { return growth_[region].base + growth_[region].speed * now(); }
  Id top(Id light) const { return cover_[light].top; }

  Id add_region(const Region& region) {
    regions_.push_back(region);
    growth_.emplace_back();
    return regions_.size() - 1;
  }
  Id add_trail(Id first, Id second, Id button) {
    trails_.push_back({first, second, button});
    return trails_.size() - 1;
  }
  void set_speed(Id region, Time speed) {
    growth_[region] = {radius(region) - speed * now(), speed};
    regions_[region].due = never;
  }
  void enlist(Id region, Id tree, Time speed) {
    set_speed(region, speed);
    regions_[region].tree = tree;
    members_.push_back({region, last_member_[tree]});
    last_member_[tree] = members_.size() - 1;
  }
  void freeze(Id region) {
    set_speed(region, 0);
    regions_[region].tree = no_id;
  }

  // Blossoms can nest thousands deep, so this keeps its own stack.
  template <class Visit>
  void each_light(Id outermost, const Visit& visit) {
    for (Id region = outermost;; pending_.pop_back()) {
      const Region& now_at = regions_[region];
      for (Id light = now_at.last_reached; light != no_id; light = lights_[light].reached_before) visit(light);
      for (Id step = 0; step < now_at.ring_size; ++step) pending_.push_back(rings_[now_at.ring_start + step].region);
      if (pending_.empty()) return;
      region = pending_.back();
    }
  }

  // The flood. A light is in the calendar for the next time that the covers from the two ends of one of its roads meet.

  std::pair<Time, Id> next_meeting(Id light) const {
    const Cover& here = cover_[light];
    const Growth& own = growth_[here.top];
    Time earliest = never;
    Id which = 0;
    if (own.speed < 0) return {earliest, which};
    for (Id road = starts_[light]; road < starts_[light + 1]; ++road) {
      const Cover& there = cover_[roads_[road].to];
      const Growth& other = growth_[there.top];
      const Time closing = own.speed + other.speed;
      const Time gap = roads_[road].length - own.base - here.offset - other.base - there.offset;
      const Time meeting = closing > 0 && there.top != here.top ? gap >> (closing == 2 ? 1 : 0) : never;
      which = meeting < earliest ? road : which;
      earliest = std::min(earliest, meeting);
    }
    return {earliest, which};
  }

  void remind(Id light, Time time) {
    Light& state = lights_[light];
    if (time >= state.due) return;
    calendar_.add(state.due = time, light);
  }
  void watch_light(Id light) { remind(light, next_meeting(light).first); }
  // A region that speeds up brings its meetings forward. One that slows down leaves entries that turn out to be early.
  void watch_region(Id region) {
    each_light(region, [&](Id light) { watch_light(light); });
  }
  void watch_shrinking(Id region) {
    Region& state = regions_[region];
    state.due = growth_[region].base - (state.last_reached == no_id ? 0 : lights_[state.last_reached].reached_at);
    calendar_.add(state.due, edge_ + region);
  }

  void look_around(Id light) {
    if (lights_[light].due != now()) return;
    lights_[light].due = never;
    while (true) {
      const auto [time, road] = next_meeting(light);
      if (time > now()) return remind(light, time);
      Id from = light;
      Id to = roads_[road].to;
      if (growth_[top(from)].speed <= 0) std::swap(from, to);
      const Id button = setting_.wiring.lights.links[road].index;
      if (top(to) == uncovered) {
        reach(to, from, button);
        if (to != light) watch_light(to);
      } else {
        touch({lights_[from].source, lights_[to].source, add_trail(lights_[from].trail, lights_[to].trail, button)});
      }
    }
  }

  void reach(Id light, Id from, Id button) {
    const Id region = top(from);
    cover_[light] = {-radius(region), region};
    Light& state = lights_[light];
    state.reached_at = radius(region);
    state.source = lights_[from].source;
    state.trail = add_trail(lights_[from].trail, no_id, button);
    state.reached_before = std::exchange(regions_[region].last_reached, light);
    if (!std::exchange(state.touched, true)) touched_.push_back(light);
  }

  void give_way(Id region) {
    Region& state = regions_[region];
    if (state.due != now()) return;
    state.due = never;
    const Id light = state.last_reached;
    if (light == no_id) return dissolve(region);
    if (lights_[light].own_region == region) {
      // It has shrunk to its lit light, so its parent and its mate touch through that light.
      return touch({state.to_parent.to, state.mate.to, add_trail(state.to_parent.trail, state.mate.trail, no_id)});
    }
    state.last_reached = lights_[light].reached_before;
    cover_[light] = {};
    watch_light(light);
    watch_shrinking(region);
  }

  // The trees. The region at the start of `path` is growing, and has just met what lies at its end.

  void touch(const Path& path) {
    const Id grower = top(path.from);
    const Id met = top(path.to);
    if (met == beyond_edge) return pair_off_tree(path);
    Region& other = regions_[met];
    if (other.tree == regions_[grower].tree) return form_blossom(path);
    if (other.tree != no_id) {
      pair_off_tree(path);
      return pair_off_tree(path.reversed());
    }
    if (other.mate.to == edge_) {
      other.mate = path.reversed();
      return pair_off_tree(path);
    }
    other.to_parent = path.reversed();
    enlist(met, regions_[grower].tree, -1);
    enlist(top(other.mate.to), regions_[grower].tree, 1);
    watch_shrinking(met);
    watch_region(top(other.mate.to));
  }

  // The region takes `path` as its mate. Its old mate then takes its own parent, and so on up to the root.
  void pair_off_tree(Path path) {
    const Id tree = regions_[top(path.from)].tree;
    for (Id old_mate; (old_mate = std::exchange(regions_[top(path.from)].mate, path).to) != no_id;) {
      Region& shrinking = regions_[top(old_mate)];
      shrinking.mate = shrinking.to_parent;
      path = shrinking.to_parent.reversed();
    }
    for (Id member = last_member_[tree]; member != no_id; member = members_[member].earlier) {
      const Id region = members_[member].region;
      if (regions_[region].tree != tree) continue;  // it has gone into a blossom since
      const bool was_shrinking = growth_[region].speed < 0;
      freeze(region);
      if (was_shrinking) watch_region(region);
    }
    --unpaired_;
  }

  // The way from a region of a tree to its parent.
  const Path& upward(Id region) const {
    return growth_[region].speed > 0 ? regions_[region].mate : regions_[region].to_parent;
  }
  Id parent(Id region) const { return upward(region).to == no_id ? no_id : top(upward(region).to); }

  // The ring runs from the far end of `path` up to the first ancestor of both ends, down to the near end, and back.
  void form_blossom(const Path& path) {
    ++visits_;
    for (Id region = top(path.from); region != no_id; region = parent(region)) regions_[region].visited = visits_;
    const Id start = rings_.size();
    Id ancestor = top(path.to);
    for (; regions_[ancestor].visited != visits_; ancestor = parent(ancestor))
      rings_.push_back({ancestor, upward(ancestor)});
    const std::size_t turn = rings_.size();
    for (Id region = top(path.from); region != ancestor; region = parent(region)) {
      rings_.push_back({parent(region), upward(region).reversed()});
    }
    std::reverse(rings_.begin() + static_cast<std::ptrdiff_t>(turn), rings_.end());
    rings_.push_back({top(path.from), path});

    const Id blossom = add_region(
        {.mate = regions_[ancestor].mate, .ring_start = start, .ring_size = static_cast<Id>(rings_.size() - start)});
    enlist(blossom, regions_[ancestor].tree, 1);
    were_shrinking_.clear();
    for (Id step = start; step < rings_.size(); ++step) {
      const Id region = rings_[step].region;
      if (growth_[region].speed < 0) were_shrinking_.push_back(region);
      freeze(region);
      regions_[region].blossom = blossom;
      each_light(region, [&](Id light) { cover_[light] = {cover_[light].offset + growth_[region].base, blossom}; });
    }
    for (const Id region : were_shrinking_) watch_region(region);
  }

  // One way round the ring, from where the tree comes in to where it goes on, has an even number of steps. Those
  // regions take the blossom's place in the tree. The others pair up among themselves.
  void dissolve(Id blossom) {
    const Region old = regions_[blossom];
    freeze(blossom);
    regions_[blossom].dissolved = true;
    const std::span<RingStep> ring(&rings_[old.ring_start], old.ring_size);
    for (const RingStep& step : ring) {
      regions_[step.region].blossom = no_id;
      each_light(step.region, [&](Id light) {
        cover_[light] = {cover_[light].offset - growth_[step.region].base, step.region};
      });
    }
    const auto place_of = [&](Id light) {
      return std::find_if(ring.begin(), ring.end(), [&](const RingStep& step) { return step.region == top(light); });
    };
    std::rotate(ring.begin(), place_of(old.to_parent.from), ring.end());
    if ((place_of(old.mate.from) - ring.begin()) % 2 != 0) turn_round(ring);
    const std::size_t exit = place_of(old.mate.from) - ring.begin();

    regions_[ring[exit].region].mate = old.mate;
    for (std::size_t place = 0; place + 1 < ring.size(); place += 2) {
      if (place == exit && ++place == ring.size()) break;
      regions_[ring[place].region].mate = ring[place].to_next;
      regions_[ring[place + 1].region].mate = ring[place].to_next.reversed();
    }
    for (std::size_t place = 0; place <= exit; ++place) {
      const Id region = ring[place].region;
      enlist(region, old.tree, place % 2 == 0 ? -1 : 1);
      if (place % 2 != 0) continue;
      regions_[region].to_parent = place == 0 ? old.to_parent : ring[place - 1].to_next.reversed();
      watch_shrinking(region);
    }
    for (const RingStep& step : ring) {
      if (growth_[step.region].speed >= 0) watch_region(step.region);
    }
  }

  // The same ring from the same first region, in the other direction.
  static void turn_round(std::span<RingStep> ring) {
    const Id first = ring[0].region;
    for (std::size_t place = 0; place < ring.size(); ++place) {
      ring[place] = {place + 1 < ring.size() ? ring[place + 1].region : first, ring[place].to_next.reversed()};
    }
    std::reverse(ring.begin(), ring.end());
  }

  // The answer. A path leaves its region from one lit light. In each blossom round that light, the rest of the ring
  // pairs up, and the paths of those pairs leave smaller regions in their turn.
  void collect_presses(Findings& found) {
    for (Id region = first_region; region < regions_.size(); ++region) {
      const Region& state = regions_[region];
      if (state.dissolved || state.blossom != no_id) continue;
      if (state.mate.from < state.mate.to) pending_.push_back(state.mate.trail);
      if (state.ring_size != 0) exits_.emplace_back(region, state.mate.from);
    }
    while (!exits_.empty()) {
      const auto [outermost, light] = exits_.back();
      exits_.pop_back();
      for (Id inner = lights_[light].own_region; inner != outermost; inner = regions_[inner].blossom) {
        const Region& blossom = regions_[regions_[inner].blossom];
        const auto step = [&](Id place) -> const RingStep& {
          return rings_[blossom.ring_start + place % blossom.ring_size];
        };
        Id leaving = 0;
        while (step(leaving).region != inner) ++leaving;
        for (Id place = leaving + 1; place < leaving + blossom.ring_size; place += 2) {
          pending_.push_back(step(place).to_next.trail);
          exits_.emplace_back(step(place).region, step(place).to_next.from);
          exits_.emplace_back(step(place + 1).region, step(place).to_next.to);
        }
      }
    }
    walked_.clear();
    while (!pending_.empty()) {
      Id trail = pending_.back();
      pending_.pop_back();
      for (; trail != no_id; trail = trails_[trail].first) {
        if (trails_[trail].second != no_id) pending_.push_back(trails_[trail].second);
        if (trails_[trail].button == no_id) continue;
        walked_.push_back(trails_[trail].button);
        flipped_[walked_.back()] ^= 1;
      }
    }
    found.presses.clear();
    found.bounds.count = 0;
    for (const Id button : walked_) {
      if (std::exchange(flipped_[button], 0) == 0) continue;
      found.presses.push_back({button, 1});
      found.bounds.count += cost_of(setting_.rules, button);
    }
  }

  const Regions& certificate() {
    certificate_.regions.clear();
    certificate_.places.clear();
    for (Id region = first_region; region < regions_.size(); ++region) {
      const Id blossom = regions_[region].blossom;
      certificate_.regions.push_back({radius(region), blossom == no_id ? Regions::none : blossom - first_region});
    }
    for (const Id light : touched_) {
      if (top(light) == uncovered) continue;
      const Id toward = lights_[lights_[light].source].own_region - first_region;
      certificate_.places.push_back({light, toward, radius(top(light)) + cover_[light].offset});
    }
    return certificate_;
  }

  const Setting& setting_;
  std::span<const std::uint32_t> starts_;
  std::span<const Roads::Road> roads_;
  Id edge_;

  std::span<const Link> lit_;
  std::size_t unpaired_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t visits_ = 0;
  Calendar calendar_;  // its subjects are the lights, and after them the regions
  std::vector<Cover> cover_;
  std::vector<Light> lights_;
  std::vector<Id> touched_;
  std::vector<Growth> growth_;
  std::vector<Region> regions_;
  std::vector<RingStep> rings_;
  std::vector<Trail> trails_;
  std::vector<Member> members_;
  std::vector<Id> last_member_;  // by tree

  std::vector<Id> pending_;
  std::vector<Id> were_shrinking_;
  std::vector<Id> walked_;
  std::vector<std::pair<Id, Id>> exits_;
  std::vector<std::uint8_t> flipped_;
  Regions certificate_;
  RegionChecker checker_;
};

}  // namespace

Prepared prepare_matching(const Setting& setting, Watch& /*watch*/) {
  const Wiring& wiring = setting.wiring;
  if (wiring.states != 2) return {};
  for (std::size_t button = 0; button < wiring.buttons.size(); ++button) {
    if (wiring.buttons.of(button).size() > 2) return {};
  }
  const auto map = std::make_shared<Roads>(Roads{{}, static_cast<Id>(wiring.lights.size())});
  map->roads.reserve(wiring.lights.links.size());
  for (Id light = 0; light < map->edge; ++light) {
    for (const Link button : wiring.lights.of(light)) {
      const std::span<const Link> ends = wiring.buttons.of(button.index);
      const Id other = ends.size() == 1 ? map->edge : ends[0].index ^ ends[1].index ^ light;
      map->roads.push_back({other, 2 * cost_of(setting.rules, button.index)});
    }
  }
  return {[&setting, map] { return std::make_unique<Matcher>(setting, *map); },
          8.0 * static_cast<double>(map->roads.size()) + 100.0 * map->edge};
}

}  // namespace lightsout::sparse
