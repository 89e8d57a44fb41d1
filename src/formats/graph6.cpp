// Graphs in graph6, one a line, as nauty's programs write them.
//
// Each character holds six bits, plus 63. First comes the number of vertices: one character up to 62, or else `~` and
// three characters, or `~~` and six. Then come the pairs (0,1), (0,2), (1,2), (0,3), ..., a bit each, highest first.
// So `Bg` is 3 vertices and the bits 101000: the path 0-1-2.
//
// A line of sparse6 starts with `:` and the number of vertices. Its bits are then records of one bit and a vertex. A
// current vertex starts at 0, and the bit moves it on by one. A record's vertex that lies ahead becomes the current
// one; any other is joined to it by an edge. What is left over at the end is padding.
#include <algorithm>
#include <bit>

#include "formats/format_reader.hpp"
#include "io/source.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

namespace {

unsigned six_bits(char letter) { return static_cast<unsigned>(letter - '?'); }

unsigned bit_at(std::string_view text, std::uint64_t bit) { return six_bits(text[bit / 6]) >> (5 - bit % 6) & 1; }

std::uint64_t take_vertex_count(std::string_view& text) {
  const std::size_t marks = text.starts_with("~~") ? 2 : text.starts_with('~') ? 1 : 0;
  const std::size_t length = std::min(text.size(), marks == 0 ? 1 : 4 * marks);
  std::uint64_t vertices = 0;
  for (std::size_t place = marks; place < length; ++place) vertices = vertices << 6 | six_bits(text[place]);
  text.remove_prefix(length);
  return vertices;
}

class Graph6Reader : public FormatReader {
 public:
  Graph6Reader(Source& source, const PuzzleBuilder& builder) : lines_(source), options_(builder.options()) {}

  bool next(Record& record) override {
    std::string_view text = next_graph();
    if (text.empty()) return false;
    record.line = lines_.number();
    past_puzzle =
        options_.gives_lights() || options_.lights_optional;  // or else every graph would get the same message
    const bool sparse = text.starts_with(':');
    text.remove_prefix(sparse ? 1 : 0);
    if (text.starts_with(';') || text.starts_with('&') || text.starts_with(">>")) {
      throw Refusal(say::graph6_other_kind);
    }
    for (std::size_t column = 0; column < text.size(); ++column) {
      if (six_bits(text[column]) >= 64)
        throw Refusal(say::graph6_stray, quote(text.substr(column, 1)), column + (sparse ? 2 : 1));
    }
    const std::uint64_t vertices = take_vertex_count(text);
    if (vertices == 0) throw Refusal(say::graph_without_vertices);
    if (vertices > UINT32_MAX || (!sparse && text.size() != (vertices * (vertices - 1) / 2 + 5) / 6)) {
      throw Refusal(say::graph6_wrong_length, vertices);
    }
    const auto count = static_cast<std::uint32_t>(vertices);
    PuzzleBuilder(options_, {.edges = sparse ? sparse_edges(text, count) : dense_edges(text, count)})
        .finish_graph(record, count);
    return true;
  }

 private:
  // Empty at the end.
  std::string_view next_graph() {
    while (std::optional<std::string_view> line = lines_.next()) {
      for (const std::string_view header : {graph6_header, sparse6_header}) {
        if (line->starts_with(header)) line->remove_prefix(header.size());
      }
      if (!line->empty() && !is_comment(*line) && !starts_with_hash(*line)) return *line;
    }
    return {};
  }

  void add_edge(Edges& edges, std::uint64_t from, std::uint64_t to) const {
    constexpr double bytes_per_edge = 40;  // in this list as it grows, and at both ends in the wiring
    require_memory(bytes_per_edge * static_cast<double>(edges.size()), options_.max_memory, say::this_graph);
    edges.emplace_back(from, to);
  }

  Edges dense_edges(std::string_view pairs, std::uint32_t vertices) const {
    Edges edges;
    std::uint64_t bit = 0;
    for (std::uint32_t to = 1; to < vertices; ++to) {
      for (std::uint32_t from = 0; from < to; ++from) {
        if (bit_at(pairs, bit++) != 0) add_edge(edges, from, to);
      }
    }
    return edges;
  }

  Edges sparse_edges(std::string_view records, std::uint32_t vertices) const {
    constexpr double bytes_per_vertex = 64;  // a short line can claim any number of them
    require_memory(bytes_per_vertex * vertices, options_.max_memory, say::this_graph);
    const auto width = static_cast<std::uint64_t>(std::bit_width(vertices - 1));
    Edges edges;
    std::uint64_t current = 0;
    for (std::uint64_t bit = 0; bit + width < 6 * std::uint64_t{records.size()};) {
      current += bit_at(records, bit++);
      std::uint64_t other = 0;
      for (std::uint64_t place = 0; place < width; ++place) other = other << 1 | bit_at(records, bit++);
      if (other <= current && current < vertices) add_edge(edges, other, current);
      current = std::max(current, other);
    }
    return edges;
  }

  Lines lines_;
  const PuzzleOptions& options_;
};

}  // namespace

std::unique_ptr<FormatReader> graph6_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<Graph6Reader>(source, builder);
}

}  // namespace lightsout::io
