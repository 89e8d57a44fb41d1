set(capi_sources levels.cpp lightsout.cpp request.cpp solving.cpp)

if(EMSCRIPTEN)
  # wasm.js and wasm.wasm, for the npm package.
  add_executable(lightsout_wasm ${capi_sources})
  target_link_libraries(lightsout_wasm PRIVATE lightsout_io)
  set_target_properties(lightsout_wasm PROPERTIES OUTPUT_NAME wasm LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/progress.js)
  set(exports free parse_bytes solve_json verify_json check_json analyze_json generate_json)
  list(TRANSFORM exports PREPEND _lightsout_)
  list(JOIN exports , exports)
  # Built for the web alone, it uses only what Node 20 has too, and bundlers meet no import of a Node module.
  target_link_options(lightsout_wasm PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_malloc,${exports}
    "SHELL:--js-library \"${CMAKE_CURRENT_SOURCE_DIR}/progress.js\"")
  return()
endif()

add_library(lightsout_c SHARED ${capi_sources})
add_library(lightsout::c ALIAS lightsout_c)
set_target_properties(lightsout_c PROPERTIES
  EXPORT_NAME c OUTPUT_NAME lightsout VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(lightsout_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lightsout_c PRIVATE lightsout_io)
if(NOT APPLE AND NOT WIN32)
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(lightsout_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  # A project that embeds this one builds the C API only if it links to it.
  set_target_properties(lightsout_c lightsout_io PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
