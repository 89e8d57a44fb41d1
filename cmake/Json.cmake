# Finds nlohmann-json where a plain find_package() would not do.
if(TARGET nlohmann_json::nlohmann_json)
  return()
endif()

if(EMSCRIPTEN)
  # The system's headers serve, through a folder of their own: the C headers beside them must stay out of sight.
  find_path(LIGHTSOUT_JSON_INCLUDE nlohmann/json.hpp PATHS /usr/include /usr/local/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/json)
  file(CREATE_LINK ${LIGHTSOUT_JSON_INCLUDE}/nlohmann ${PROJECT_BINARY_DIR}/json/nlohmann SYMBOLIC)
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
  target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${PROJECT_BINARY_DIR}/json)
elseif(LIGHTSOUT_BUILD_C_API AND NOT PROJECT_IS_TOP_LEVEL)
  # A project that embeds only lightsout::core must not fail for lack of it.
  find_package(nlohmann_json 3.9 QUIET)
  if(NOT nlohmann_json_FOUND)
    message(STATUS "lightsout: nlohmann-json was not found, so there is no lightsout::c")
    set(LIGHTSOUT_BUILD_C_API OFF)
  endif()
endif()
