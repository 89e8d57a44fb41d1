find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_library(M4RI_LIBRARY m4ri REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(LIGHTSOUT_CASES ${PROJECT_SOURCE_DIR}/../shared/cases CACHE PATH "Outside test data; its tests are skipped without it")

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_executable(lightsout_tests ${sources})
target_include_directories(lightsout_tests PRIVATE .)
target_link_libraries(lightsout_tests PRIVATE lightsout::core GTest::gtest_main GTest::gmock rapidcheck ${M4RI_LIBRARY})
foreach(library lightsout_io lightsout::c)
  if(TARGET ${library})
    target_link_libraries(lightsout_tests PRIVATE ${library})
  endif()
endforeach()
set_source_files_properties(app/option_table_test.cpp PROPERTIES COMPILE_DEFINITIONS LIGHTSOUT_SOURCE="${PROJECT_SOURCE_DIR}")
# The test code's own speed hardly matters, and its build time does.
target_compile_options(lightsout_tests PRIVATE -O1)
set_source_files_properties(simd/kernels_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(environment LIGHTSOUT_CASES=${LIGHTSOUT_CASES} RC_PARAMS=seed=1 PYTHONDONTWRITEBYTECODE=1)
add_test(NAME unit COMMAND lightsout_tests --gtest_brief=1)
set_tests_properties(unit PROPERTIES ENVIRONMENT "${environment}" LABELS unit)

# A fifth of the same cases with the choice of instruction set capped. `unit` runs the best that the processor has.
# SSSE3 differs from the baseline in one loop, so it runs only the loops' own tests.
foreach(set baseline ssse3 avx2)
  add_test(NAME unit_${set}
    COMMAND lightsout_tests --gtest_brief=1 --gtest_filter=$<IF:$<STREQUAL:${set},ssse3>,Kernels,*>Simd*)
  set_tests_properties(unit_${set} PROPERTIES LABELS unit
    ENVIRONMENT "${environment};LIGHTSOUT_SIMD=${set};LIGHTSOUT_PROPERTY_PERCENT=20")
endforeach()

if(TARGET lightsout)
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME cli_${name} COMMAND Python3::Interpreter -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT "${environment};LIGHTSOUT=$<TARGET_FILE:lightsout>" LABELS cli)
  endforeach()
endif()
