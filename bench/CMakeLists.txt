find_library(M4RI_LIBRARY m4ri REQUIRED)
find_library(CRYPTOMINISAT_LIBRARY cryptominisat5 REQUIRED)

add_executable(lightsout_clues clues.cpp)
target_link_libraries(lightsout_clues PRIVATE lightsout_io)

add_executable(lightsout_timers timers.cpp peers.cpp)
target_link_libraries(lightsout_timers PRIVATE lightsout::core ${M4RI_LIBRARY} ${CRYPTOMINISAT_LIBRARY})
