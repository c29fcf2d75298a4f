cutwork_find(CLI11 libcli11-dev 2.1)

add_executable(cutwork)
cutwork_set_options(cutwork)
cutwork_spare_optimising(cutwork)
cutwork_add_folders(cutwork . hands pieces+partitions)
set_target_properties(cutwork PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cutwork PRIVATE .)
target_link_libraries(cutwork PRIVATE cutwork::hands cutwork::pieces CLI11::CLI11 fmt::fmt)
