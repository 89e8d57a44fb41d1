#include "search/scan/tally.hpp"

#include <array>
#include <numeric>

#include "runtime/expect.hpp"

namespace lightsout {
namespace {

constexpr std::size_t always_allowed = 2048;  // terms, under any limit on memory

// Bit k of a byte, moved to byte k of a word.
constexpr std::array<Word, 256> bits_to_bytes = [] {
  std::array<Word, 256> table{};
  for (std::size_t value = 0; value < 256; ++value) {
    for (std::size_t bit = 0; bit < 8; ++bit) table[value] |= Word{value >> bit & 1} << 8 * bit;
  }
  return table;
}();

// Byte `group` of the signatures of one word's buttons, in order.
std::array<Word, 8> signature_bytes(std::span<const ConstRow> rows, std::size_t bits, std::size_t group,
                                    std::size_t word) {
  std::array<Word, 8> bytes{};
  for (std::size_t bit = std::min(8 * group + 8, bits); bit-- > 8 * group;) {
    const Word cells = rows[bits - 1 - bit][word];
    for (std::size_t i = 0; i < 8; ++i) bytes[i] = 2 * bytes[i] + bits_to_bytes[cells >> 8 * i & 0xff];
  }
  return bytes;
}

template <class Signature>
std::array<Signature, 64> signatures_of(std::span<const ConstRow> rows, std::size_t bits, std::size_t word) {
  std::array<Signature, 64> signatures{};
  for (std::size_t group = (bits + 7) / 8; group-- > 0;) {
    const std::array<Word, 8> bytes = signature_bytes(rows, bits, group, word);
    for (std::size_t i = 0; i < 64; ++i) signatures[i] = signatures[i] << 8 | bytes_of(ConstRow(bytes))[i];
  }
  return signatures;
}

}  // namespace

ScoreScale::ScoreScale(const Objective& objective, std::uint64_t buttons)
    : total_(objective.prices.empty()
                 ? static_cast<std::int64_t>(buttons)
                 : std::accumulate(objective.prices.begin(), objective.prices.end(), std::int64_t{0})) {}

SignatureTally::SignatureTally(std::size_t bits, std::uint64_t buttons, std::uint64_t memory)
    : bits_(bits),
      memory_(std::min<std::uint64_t>(memory, 1U << 30)),  // past that, the terms are too many to scan quickly
      direct_(bits <= 20 && std::uint64_t{1} << bits <= std::min(4 * buttons, memory / 128)),
      numbers_(bits <= 64 ? 1 : 2, direct_ ? 1 : std::min<std::uint64_t>(buttons, always_allowed)),
      weights_(direct_ ? std::size_t{1} << bits : 0) {
  expect(bits <= max_bits, "signatures that fit a wide word");
}

void SignatureTally::add(std::span<const ConstRow> rows, std::size_t columns, std::size_t first, std::size_t end,
                         const Objective& objective) {
  for (std::size_t word = first; word < end; ++word) {
    const std::size_t count = std::min<std::size_t>(64, columns - 64 * word);
    const Word pressed = rows[bits_][word];
    const auto sign = [pressed](std::size_t i) { return 1 - 2 * static_cast<std::int64_t>(pressed >> i & 1); };
    const auto weight = [&](std::size_t i) { return sign(i) * objective.price(64 * word + i); };
    const auto add_all_hashed = [&](const auto& signatures) {
      for (std::size_t i = 0; i < count; ++i) add_hashed(signatures[i], weight(i));
    };
    if (bits_ > 32) {
      add_all_hashed(signatures_of<Wide>(rows, bits_, word));
    } else if (const auto signatures = signatures_of<std::uint32_t>(rows, bits_, word); !direct_) {
      add_all_hashed(signatures);
    } else if (objective.prices.empty()) {
      for (std::size_t i = 0; i < count; ++i) weights_[signatures[i]] += sign(i);
    } else {
      for (std::size_t i = 0; i < count; ++i) weights_[signatures[i]] += weight(i);
    }
  }
}

[[gnu::flatten]] void SignatureTally::add_hashed(Wide signature, std::int64_t weight) {
  const std::array<Word, 2> key{static_cast<Word>(signature), static_cast<Word>(signature >> 64)};
  const auto [number, fresh] = bits_ <= 64 ? numbers_.insert(ConstRow(key).first(1)) : numbers_.insert(key);
  if (!fresh) {
    weights_[number] += weight;
    return;
  }
  // The set now; and later the term, and its two vectors and its offsets in a scanner.
  constexpr std::uint64_t bytes_per_term = 384;
  if (number >= always_allowed && number * bytes_per_term > memory_) throw OutOfRoom{};
  weights_.push_back(weight);
}

std::vector<Term> SignatureTally::terms() const {
  std::vector<Term> terms;
  terms.reserve(weights_.size());
  for (std::size_t number = 0; number < weights_.size(); ++number) {
    if (weights_[number] == 0) continue;
    const Wide high = bits_ <= 64 ? 0 : Wide{numbers_[number][1]} << 64;
    terms.push_back({direct_ ? number : high | numbers_[number][0], weights_[number]});
  }
  return terms;
}

std::vector<Term> tally(std::span<const ConstRow> rows, std::size_t columns, Watch& watch, const Objective& objective) {
  constexpr std::size_t piece = 1024;  // words between looks at the watch: about a millisecond
  expect(objective.prices.empty() || objective.prices.size() == columns, "a price for each button");
  SignatureTally merged(rows.size() - 1, columns, watch.memory() / 2);
  for (std::size_t first = 0, words = words_for(columns, 2); first < words; first += piece) {
    if (first != 0) watch.check();
    merged.add(rows, columns, first, std::min(words, first + piece), objective);
  }
  return merged.terms();
}

std::vector<ConstRow> rows_of(const Grid& patterns, const Grid* solution) {
  std::vector<ConstRow> rows;
  rows.reserve(patterns.rows() + 1);
  for (std::size_t row = 0; row < patterns.rows(); ++row) rows.push_back(patterns.words(row));
  if (solution != nullptr) rows.push_back(solution->words(0));
  return rows;
}

}  // namespace lightsout
