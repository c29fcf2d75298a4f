cutwork_find(nlohmann_json nlohmann-json3-dev 3.11)

add_library(cutwork_c SHARED)
add_library(cutwork::c ALIAS cutwork_c)
cutwork_set_options(cutwork_c)
cutwork_spare_optimising(cutwork_c)
cutwork_add_folders(cutwork_c call+hands)
target_include_directories(cutwork_c PRIVATE .
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(cutwork_c PRIVATE cutwork::hands fmt::fmt nlohmann_json::nlohmann_json)
# Its users need no C++. The number in its name changes only if a program built against it could break.
set_target_properties(cutwork_c PROPERTIES INTERFACE_COMPILE_FEATURES "" OUTPUT_NAME cutwork EXPORT_NAME c SOVERSION 1)

# It exports the header's functions and nothing else. On Windows the header itself sees to that.
if(APPLE)
  target_link_options(cutwork_c PRIVATE "LINKER:-exported_symbol,_cutwork_*")
elseif(WIN32)
  set_target_properties(cutwork_c PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: cutwork_*; local: *; };\n")
  target_link_options(cutwork_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
