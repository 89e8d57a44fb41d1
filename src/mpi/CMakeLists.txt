set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

add_executable(lightsout-mpi main.cpp ranks.cpp)
set_target_properties(lightsout-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(lightsout-mpi PRIVATE lightsout_program MPI::MPI_CXX)
