file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS *.cpp ../app/*.cpp ../draw/*.cpp ../formats/*.cpp ../screenshot/*.cpp ../judge/*.cpp)
# What is particular to a system stands in NAME.cpp for POSIX, and in NAME_windows.cpp.
file(GLOB windows_sources *_windows.cpp)
if(WIN32)
  list(TRANSFORM windows_sources REPLACE "_windows\\.cpp$" .cpp OUTPUT_VARIABLE posix_sources)
  list(REMOVE_ITEM io_sources ${posix_sources})
  set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # windows.h defines much
else()
  list(REMOVE_ITEM io_sources ${windows_sources})
endif()
if(EMSCRIPTEN)
  # Only the program reaches these, and the linker would drop them after they were compiled.
  list(FILTER io_sources EXCLUDE REGEX "/(judge/[^/]*|process)\\.cpp$")
endif()

add_library(lightsout_io STATIC ${io_sources})
set_target_properties(lightsout_io PROPERTIES EXPORT_NAME io)
target_link_libraries(lightsout_io PUBLIC lightsout_core $<BUILD_INTERFACE:fmt::fmt-header-only>
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
