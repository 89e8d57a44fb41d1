file(GLOB core_sources CONFIGURE_DEPENDS
  algebra/*.cpp levels/*.cpp model/*.cpp reduce/*.cpp runtime/*.cpp search/*.cpp simd/*.cpp solve/*.cpp)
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
