# How every cutwork target is declared.

find_program(CUTWORK_CCACHE ccache)
if(CUTWORK_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CUTWORK_CCACHE})
endif()

# The files of src/core/platform that are for other systems.
if(WIN32)
  set(cutwork_left_out "/platform/(posix|wasm)/")
elseif(EMSCRIPTEN)
  set(cutwork_left_out "/platform/(windows/|posix/(machine|process))")
else()
  set(cutwork_left_out "/platform/(windows|wasm)/")
endif()

# find_package, with a message that says what to install. Further arguments begin with the least version.
macro(cutwork_find package debian_name)
  if(NOT ${package} IN_LIST cutwork_borrowed)  # See CrossDependencies.cmake.
    find_package(${package} ${ARGN} QUIET)
  endif()
  if(NOT ${package}_FOUND AND NOT ${package} IN_LIST cutwork_borrowed)
    string(REGEX REPLACE "^([0-9.]+).*" " \\1 or later" least "${ARGN}")
    message(FATAL_ERROR "cutwork needs ${package}${least}, which was not found. "
                        "On Debian or Ubuntu: apt install ${debian_name}")
  endif()
endmacro()

function(cutwork_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                        CXX_SCAN_FOR_MODULES OFF UNITY_BUILD_MODE GROUP)
  # Plans must come out alike on every machine, so no multiply and add may be fused.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    # WebAssembly's indices have 32 bits, and many are computed in words of 64.
    $<IF:$<PLATFORM_ID:Emscripten>,-Wno-shorten-64-to-32,-fno-semantic-interposition>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage -Wno-restrict>
    $<$<BOOL:${CUTWORK_WERROR}>:-Werror>)
endfunction()

# For code that tests spend little time in. Under a sanitizer it compiles over twice as fast unoptimised.
function(cutwork_spare_optimising target)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Adds to a target the .cpp files in and below each folder. In a unity build, each argument makes one unit,
# and may join several folders with "+". The folder "." stands for its own files alone.
function(cutwork_add_folders target)
  foreach(unit IN LISTS ARGN)
    if(unit STREQUAL ".")
      file(GLOB sources CONFIGURE_DEPENDS *.cpp)
      set(unit ${target})
    else()
      string(REPLACE "+" "/*.cpp;" patterns "${unit}/*.cpp")
      file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    endif()
    list(FILTER sources EXCLUDE REGEX "/src/core${cutwork_left_out}")
    string(MAKE_C_IDENTIFIER ${unit} unit)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
endfunction()

# Declares the library cutwork::NAME from the folders given.
function(cutwork_add_library name)
  add_library(cutwork_${name} STATIC)
  add_library(cutwork::${name} ALIAS cutwork_${name})
  cutwork_set_options(cutwork_${name})
  cutwork_add_folders(cutwork_${name} ${ARGN})
  set_target_properties(cutwork_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(cutwork_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(cutwork_${name} PRIVATE fmt::fmt)
endfunction()
