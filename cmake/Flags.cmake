# Compiler settings for every target of this project. None of them reaches a consumer's own targets.
if(MSVC OR (CMAKE_SIZEOF_VOID_P LESS 8 AND NOT EMSCRIPTEN))
  message(FATAL_ERROR "lightsout needs GCC or Clang and a 64-bit target, for 128-bit integers and vector extensions. "
    "On Windows, build it with MinGW-w64; the DLL serves programs that MSVC builds.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Most of a short file's compile time goes on system headers, which a unity build reads once a batch. Smaller batches
# would keep more cores busy, and take longer in all.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 28)
endif()

# By default GCC spends a tenth of its time collecting garbage, to save a few hundred megabytes.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1000000>")

# A fused multiplication and addition rounds differently, and the presses must not depend on the processor.
add_compile_options(-Wall -Wextra -ffp-contract=off)
if(CMAKE_UNITY_BUILD)
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)  # it takes each source for a header
else()
  add_compile_options(-Wshadow)  # in a unity build, one file's locals would shadow another's constants
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)  # false alarms from inside std::string and std::optional
  add_compile_options(-Wno-psabi)  # notes on how GCC 9 passed arguments on Arm
endif()
# Intel's cores from Skylake to Comet Lake decode a loop afresh on every round if its jump touches a 32-byte boundary
# (the "JCC erratum"). That costs a short loop up to 40%, and any edit can move one there. The assembler can pad for it.
include(CheckCXXSymbolExists)
include(CheckCXXCompilerFlag)
# The compiler is asked what it builds for: CMAKE_SYSTEM_PROCESSOR is this machine's unless a toolchain file sets it.
check_cxx_symbol_exists(__x86_64__ cstddef LIGHTSOUT_TARGET_IS_X86)
if(LIGHTSOUT_TARGET_IS_X86 AND CMAKE_BUILD_TYPE MATCHES "Rel")
  set(pad_jumps -Wa,-mbranches-within-32B-boundaries)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    set(pad_jumps -mbranches-within-32B-boundaries)
  endif()
  check_cxx_compiler_flag(${pad_jumps} LIGHTSOUT_CAN_PAD_JUMPS)
  if(LIGHTSOUT_CAN_PAD_JUMPS)
    add_compile_options(${pad_jumps})
  endif()
endif()
if(LIGHTSOUT_WERROR)
  add_compile_options(-Werror)
endif()
if(LIGHTSOUT_SANITIZE)
  add_compile_options(-fsanitize=${LIGHTSOUT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LIGHTSOUT_SANITIZE})
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  add_link_options(-static)  # so that MinGW's own DLLs need not be shipped
endif()
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions)
endif()

# Headers under src/ are included by their path from there, and are never installed.
include_directories(${PROJECT_SOURCE_DIR}/src)
