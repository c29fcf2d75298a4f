cutwork_find(GTest "libgtest-dev libgmock-dev" 1.12 CONFIG)
cutwork_find(nlohmann_json nlohmann-json3-dev 3.11)

cutwork_find(ZLIB zlib1g-dev 1.2.11)
include(GoogleTest)

add_library(test_support STATIC)
cutwork_set_options(test_support)
target_sources(test_support PRIVATE support/files.cpp support/pieces_twin.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(test_support PRIVATE CUTWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main fmt::fmt nlohmann_json::nlohmann_json)

# Optimising the tests themselves takes longer than it saves, except under ASan. Clang's -Og is its -O1.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address")
  set(quick_to_compile $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
endif()

# ThreadSanitizer runs only the tests with "Thread" in their names, so files of other tests are not compiled.
function(cutwork_keep_threaded_tests target)
  get_target_property(sources ${target} SOURCES)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(READ ${source} text)
    if(text MATCHES "\nTEST" AND NOT text MATCHES "Thread")
      set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
  endforeach()
endfunction()

# One program an area. A suite's name gives its tier: Slow..., Data..., SlowData..., or else quick.
function(cutwork_add_tests area folders)
  add_executable(test_${area})
  cutwork_set_options(test_${area})
  cutwork_add_folders(test_${area} ${folders})
  target_compile_options(test_${area} PRIVATE ${quick_to_compile})
  if(area MATCHES "^(c|cli|core|graph)$")
    cutwork_spare_optimising(test_${area})
  endif()
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
    cutwork_keep_threaded_tests(test_${area})
  endif()
  target_link_libraries(test_${area} PRIVATE test_support ${ARGN})
  foreach(tier IN ITEMS "quick;-Slow*:Data*" "data;Data*" "slow;Slow*-SlowData*" "slow-data;SlowData*")
    list(POP_FRONT tier label filter)
    gtest_discover_tests(test_${area} TEST_PREFIX ${area}. TEST_FILTER ${filter} NO_PRETTY_VALUES
                         DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${label})
  endforeach()
endfunction()

cutwork_add_tests(core core cutwork::core)
cutwork_add_tests(hands "hands;hands/playing" cutwork::hands)
cutwork_add_tests(graph numbers+graph cutwork::pieces ZLIB::ZLIB)
cutwork_add_tests(frontier frontier cutwork::pieces)
cutwork_add_tests(partitions partitions cutwork::pieces)
foreach(area IN ITEMS animals census scan search sweep queries)
  cutwork_add_tests(${area} pieces/${area} cutwork::pieces)
endforeach()
cutwork_add_tests(c c cutwork::c)
if(CMAKE_CROSSCOMPILING)
  return()  # The rest start other programs. scripts/cross tries the command from outside.
endif()

cutwork_add_tests(cli cli cutwork::hands cutwork::pieces)
target_sources(test_cli PRIVATE support/command.cpp)
target_compile_definitions(test_cli PRIVATE CUTWORK_COMMAND="${PROJECT_BINARY_DIR}/cutwork")
add_dependencies(test_cli cutwork)

# No table has this row of cases/partitions/counts.tsv, so a program that shares no code with the library confirms it.
add_executable(equal_parts ${PROJECT_SOURCE_DIR}/bench/baselines/equal_parts.cpp)
cutwork_set_options(equal_parts)
add_test(NAME quarters_of_8x8_by_a_second_method COMMAND equal_parts 8 4)
set_tests_properties(quarters_of_8x8_by_a_second_method PROPERTIES LABELS slow PASS_REGULAR_EXPRESSION "^81795681753\n$")

# The examples are built here too, where the linter sees them.
foreach(example IN ITEMS hands pieces)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/cpp/${example} examples/${example} EXCLUDE_FROM_ALL)
endforeach()
add_test(NAME installed_package
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_package.sh ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR}
          -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS_RELEASE}")
set_tests_properties(installed_package PROPERTIES LABELS quick)
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")  # A sanitized library loads only into a sanitized program.
  add_test(NAME installed_c_library
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_c_library.sh ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR})
  set_tests_properties(installed_c_library PROPERTIES LABELS quick)
endif()
