// The functions of the C API in C++ terms: they return JSON, and throw where the C API returns an error.
#pragma once

#include <string>
#include <string_view>

namespace lightsout::capi {

std::string parse_json(std::string_view text, std::string_view options);
std::string solve_json(std::string_view puzzle, std::string_view options);
std::string verify_json(std::string_view puzzle, std::string_view answer, std::string_view options);
std::string check_json(std::string_view levels, std::string_view options);
std::string analyze_json(std::string_view puzzle, std::string_view options);
std::string generate_json(std::string_view options);

}  // namespace lightsout::capi
