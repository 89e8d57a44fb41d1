find_header_library(CLI11::CLI11 CLI11 2.1 CLI/CLI.hpp REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)

# All of the program but main(), so that lightsout-mpi can be the same program.
file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(lightsout_program STATIC ${cli_sources})
target_compile_definitions(lightsout_program PRIVATE LIGHTSOUT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lightsout_program PUBLIC lightsout_io PRIVATE CLI11::CLI11 PNG::PNG JPEG::JPEG)

add_executable(lightsout main.cpp)
set_target_properties(lightsout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(lightsout PRIVATE lightsout_program)

if(WIN32)
  enable_language(RC)
  target_sources(lightsout PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows.rc)
endif()

# Loading the shared C++ library takes longer than solving most boards. Its unused parts would still be relocated.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT LIGHTSOUT_SANITIZE)
  target_link_options(lightsout PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
