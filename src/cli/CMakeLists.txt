find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(lightsout ${cli_sources})
set_target_properties(lightsout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(lightsout PRIVATE LIGHTSOUT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lightsout PRIVATE lightsout_io CLI11::CLI11 PNG::PNG)

# Loading the shared C++ library takes longer than solving most boards.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT LIGHTSOUT_SANITIZE)
  target_link_options(lightsout PRIVATE -static-libstdc++ -static-libgcc)
endif()
