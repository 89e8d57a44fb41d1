#include <gtest/gtest.h>

#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <vector>

#include "lightsout/lightsout.h"

namespace {

using nlohmann::json;

constexpr const char* diagonal = R"({"board": ["100", "010", "001"]})";

// Parsing also proves that the result is JSON, and valid UTF-8.
json take(char* result) {
  const std::string text = result;
  lightsout_free(result);
  return json::parse(text);
}

testing::AssertionResult fails_with(char* result, const std::string& cause) {
  const json failure = take(result);
  if (failure.is_object() && failure.value("status", "") == "error" &&
      failure.value("error", "").find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << failure.dump();
}

TEST(CApi, SolvesJsonTextAndBoardsInOptions) {
  for (const json& result :
       {take(lightsout_solve_json(diagonal, nullptr)), take(lightsout_solve_json("100/010/001", "")),
        take(lightsout_solve_json(nullptr, diagonal))}) {
    EXPECT_EQ(result.at("status"), "optimal");
    EXPECT_EQ(result.at("presses"), json::parse("[[1,0,0],[0,1,0],[0,0,1]]"));
  }
}

TEST(CApi, AppliesOptions) {
  EXPECT_EQ(take(lightsout_solve_json("22/20", R"({"states": 3, "direction": "down", "threads": 2})")).at("count"), 2);
  EXPECT_EQ(take(lightsout_solve_json(nullptr, R"({"size": 19, "fill": "on", "any": true})")).at("status"), "feasible");
  EXPECT_NE(take(lightsout_solve_json(nullptr, R"({"size": 159, "fill": "on", "time_limit": 0.05})")).at("status"),
            "optimal");
}

TEST(CApi, AnswersAnArrayWithAnArray) {
  EXPECT_TRUE(take(lightsout_solve_json("[[1, 1], [1, 0]]", nullptr)).is_object());
  const json results = take(lightsout_solve_json(R"( [ {"board": ["11", "10"]} ])", nullptr));
  ASSERT_TRUE(results.is_array());
  EXPECT_EQ(results.at(0).at("count"), 1);
  EXPECT_TRUE(fails_with(lightsout_solve_json("11/10\n10/00", nullptr), "several puzzles"));
}

TEST(CApi, ParsedPuzzlesReadBackTheSame) {
  const json puzzles = take(lightsout_parse_json("first\n2_\n01\n\nsecond\n11\n20\n", R"({"states": 3})"));
  EXPECT_EQ(puzzles.at(0).at("board"), json::parse("[[2,null],[0,1]]"));
  EXPECT_EQ(puzzles.at(1).at("name"), "second");
  EXPECT_EQ(take(lightsout_parse_json(puzzles.dump().c_str(), nullptr)), puzzles);
}

TEST(CApi, VerifiesPressesAndWitnesses) {
  for (const char* puzzle : {diagonal, "100/000"}) {
    const std::string answer = take(lightsout_solve_json(puzzle, nullptr)).dump();
    EXPECT_EQ(take(lightsout_verify_json(puzzle, answer.c_str(), nullptr)).at("valid"), true);
  }
  EXPECT_EQ(take(lightsout_verify_json(diagonal, "100/010/000", nullptr)).at("valid"), false);
  EXPECT_TRUE(fails_with(lightsout_verify_json(diagonal, "100/010/001\n100/010/001", nullptr), ""));
}

TEST(CApi, GeneratesChecksAndAnalyzes) {
  json levels = take(lightsout_generate_json(R"({"size": 5, "par": 6, "number": 2, "seed": 1})"));
  levels.at(1).at("par") = 7;
  const json audits = take(lightsout_check_json(levels.dump().c_str(), nullptr));
  EXPECT_EQ(audits.at(0).at("faults"), json::array());
  EXPECT_EQ(audits.at(1).at("faults"), json::array({"par-too-high"}));
  EXPECT_EQ(take(lightsout_analyze_json(levels.at(0).dump().c_str(), nullptr)).at("solvable_one_in"), "4");
  EXPECT_EQ(take(lightsout_analyze_json(nullptr, R"({"size": "3..4"})")).at(1).at("nullity"), 4);
  EXPECT_TRUE(fails_with(lightsout_generate_json(R"({"size": 5, "par": 16})"), "15"));
}

TEST(CApi, NamesTheCauseOfAFailure) {
  EXPECT_TRUE(fails_with(lightsout_solve_json("101\n01\n110", nullptr), "line 2"));
  EXPECT_TRUE(fails_with(lightsout_solve_json(diagonal, R"({"time-limt": 1})"), "time_limt"));
  EXPECT_TRUE(fails_with(lightsout_solve_json(diagonal, R"({"par": 1})"), "par"));
  EXPECT_TRUE(fails_with(lightsout_solve_json(diagonal, "{"), "options"));
  EXPECT_TRUE(fails_with(lightsout_solve_json(diagonal, diagonal), "--board"));
  EXPECT_TRUE(fails_with(lightsout_solve_json(nullptr, R"({"size": 50000, "fill": 1, "max_memory": "1M"})"), "memory"));
}

TEST(CApi, KeepsItsResultWithinTheMemoryLimit) {
  EXPECT_TRUE(fails_with(lightsout_solve_json(nullptr, R"({"size": 1000000, "fill": 1})"), "as JSON"));
  EXPECT_TRUE(
      fails_with(lightsout_parse_json(nullptr, R"({"size": "1..300", "fill": 1, "max_memory": "1M"})"), "as JSON"));
}

TEST(CApi, TakesNullEverywhere) {
  for (char* result : {lightsout_parse_json(nullptr, nullptr), lightsout_solve_json(nullptr, nullptr),
                       lightsout_verify_json(nullptr, nullptr, nullptr),
                       lightsout_verify_json(diagonal, nullptr, nullptr), lightsout_check_json(nullptr, nullptr),
                       lightsout_analyze_json(nullptr, nullptr), lightsout_generate_json(nullptr)}) {
    EXPECT_TRUE(fails_with(result, ""));
  }
  lightsout_free(nullptr);
}

TEST(CApi, ReturnsValidUtf8ForInputThatIsNot) {
  EXPECT_TRUE(fails_with(lightsout_solve_json("{\"board\": [\"1\xff\"]}", nullptr), ""));
  EXPECT_TRUE(fails_with(lightsout_solve_json(diagonal, "{\"\xc0\x80\": 1}"), ""));
  EXPECT_EQ(take(lightsout_solve_json("caf\xe9 level\n11\n10\n", nullptr)).at("count"), 1);
}

TEST(CApiThreads, GivesTheSameAnswersFromManyThreads) {
  const auto mixed_calls = [] {
    json results = json::array();
    for (int size = 3; size < 12; ++size) {
      const std::string options = json{{"size", size}, {"seed", size}}.dump();
      const std::string levels = take(lightsout_generate_json(options.c_str())).dump();
      results.push_back(take(lightsout_solve_json(levels.c_str(), nullptr)));
      results.push_back(take(lightsout_solve_json("1\n01", nullptr)));
    }
    return results;
  };
  std::array<json, 6> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (json& result : results) threads.emplace_back([&] { result = mixed_calls(); });
  for (std::thread& thread : threads) thread.join();
  const json alone = mixed_calls();
  EXPECT_EQ(alone.at(0).at(0).at("status"), "optimal");
  for (const json& result : results) EXPECT_EQ(result, alone);
}

}  // namespace
