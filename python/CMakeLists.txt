find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.5 CONFIG REQUIRED)

# From Python 3.12 on, one wheel serves every later version.
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS module.cpp)
target_link_libraries(_core PRIVATE lightsout_io)
target_compile_definitions(_core PRIVATE LIGHTSOUT_VERSION="${PROJECT_VERSION}")
install(TARGETS _core LIBRARY DESTINATION lightsout)
