cmake_minimum_required(VERSION 3.22)
project(lightsout VERSION 1.0.0 DESCRIPTION "Solves Lights Out in the fewest presses, with proof" LANGUAGES C CXX)

option(LIGHTSOUT_BUILD_C_API "Build the C API (needs nlohmann-json)" ON)
option(LIGHTSOUT_BUILD_CLI "Build the lightsout program" ${PROJECT_IS_TOP_LEVEL})
option(LIGHTSOUT_BUILD_TESTS "Build the tests" OFF)
option(LIGHTSOUT_BUILD_BENCH "Build the benchmark's in-process timers" OFF)
option(LIGHTSOUT_BUILD_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(LIGHTSOUT_WERROR "Treat warnings as errors" OFF)
set(LIGHTSOUT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Flags.cmake)

add_subdirectory(src)
