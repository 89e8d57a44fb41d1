find_header_library(CLI11::CLI11 CLI11 2.1 CLI/CLI.hpp REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
set(image_libraries PNG::PNG JPEG::JPEG)

# The shared libjpeg has one name on Debian and another on Ubuntu, so a program that needs it runs on only one of them.
# Loading the three also takes a sixth of a short run.
if(LIGHTSOUT_STATIC_IMAGES AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  foreach(name png z jpeg)
    find_library(LIGHTSOUT_ARCHIVE_${name} lib${name}.a)
    list(APPEND archives ${LIGHTSOUT_ARCHIVE_${name}})
  endforeach()
  if(NOT archives MATCHES NOTFOUND)  # some systems have only the shared ones
    set(image_libraries ${archives})
  endif()
endif()

# All of the program but main(), so that lightsout-mpi can be the same program.
file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(lightsout_program STATIC ${cli_sources})
target_compile_definitions(lightsout_program PRIVATE LIGHTSOUT_VERSION="${PROJECT_VERSION}")
target_include_directories(lightsout_program SYSTEM PRIVATE ${PNG_INCLUDE_DIRS} ${JPEG_INCLUDE_DIRS})
target_link_libraries(lightsout_program PUBLIC lightsout_io PRIVATE CLI11::CLI11 ${image_libraries})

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

# The commands only hand work on, and most of their compile time is CLI11.
target_compile_options(lightsout_program PRIVATE $<$<CONFIG:Release>:-O1>)
