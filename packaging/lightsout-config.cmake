# find_package(lightsout) gives lightsout::core, the C++ library, and lightsout::c, the C API.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/lightsout-targets.cmake)
