file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
  algebra/*.cpp levels/*.cpp messages/*.cpp model/*.cpp recheck/*.cpp reduce/*.cpp runtime/*.cpp search/*.cpp
  sequence/*.cpp simd/*.cpp solve/*.cpp sparse/*.cpp)
add_library(lightsout_core STATIC ${core_sources})
add_library(lightsout::core ALIAS lightsout_core)
set_target_properties(lightsout_core PROPERTIES EXPORT_NAME core)
target_compile_features(lightsout_core PUBLIC cxx_std_20)
target_include_directories(lightsout_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(lightsout_core PUBLIC Threads::Threads)
endif()

file(GLOB_RECURSE simd_sources simd/*.cpp)
set_source_files_properties(${simd_sources} runtime/memory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Only files of these three names may use newer instructions; simd/dispatch.cpp asks the processor before it calls them.
if(LIGHTSOUT_TARGET_IS_X86)
  target_compile_definitions(lightsout_core PRIVATE LIGHTSOUT_X86_KERNELS)
  set(avx2_flags -mavx2 -mbmi2 -mpopcnt)
  if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)  # GCC cannot align the stack for wide vectors there
  endif()
  set(avx512_flags ${avx2_flags} -mavx512bw -mavx512vl -mavx512dq -mavx512vpopcntdq -mprefer-vector-width=512)
  set_source_files_properties(simd/ssse3.cpp PROPERTIES COMPILE_OPTIONS -mssse3)
  set_source_files_properties(simd/avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2_flags}")
  set_source_files_properties(simd/avx512.cpp PROPERTIES COMPILE_OPTIONS "${avx512_flags}")
endif()
